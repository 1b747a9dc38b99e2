// @ts-check
// Replays the recording on standard input with @puppeteer/replay. With no browser's path, it only parses a list of them.
import { text } from "node:stream/consumers";
import { createRunner, parse, PuppeteerRunnerExtension } from "@puppeteer/replay";
import puppeteer from "puppeteer-core";

const [executablePath] = process.argv.slice(2);
const input = JSON.parse(await text(process.stdin));

/** @param {unknown} recording @returns {string} why the schema refuses it, or "" */
function refusal(recording) {
  try {
    parse(recording);
    return "";
  } catch (error) {
    return String(error);
  }
}

if (executablePath) {
  const browser = await puppeteer.launch({ executablePath, headless: "shell", pipe: true, args: process.getuid?.() === 0 ? ["--no-sandbox"] : [] });
  try {
    const page = await browser.newPage();
    await (await createRunner(parse(input), new PuppeteerRunnerExtension(browser, page, { timeout: 30000 }))).run();
    await page.waitForNetworkIdle({ idleTime: 300 });
  } finally {
    await browser.close();
  }
} else {
  console.log(JSON.stringify(input.map(refusal)));
}
