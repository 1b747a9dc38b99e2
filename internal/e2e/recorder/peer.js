// @ts-check
// Replays the recording on standard input with @puppeteer/replay. With no browser's path, it only parses a list of them.
import { text } from "node:stream/consumers";
import { parse, PuppeteerRunnerExtension } from "@puppeteer/replay";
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
    const extension = new PuppeteerRunnerExtension(browser, page, { timeout: 20000 });
    for (const step of parse(input).steps) {
      await extension.runStep(step).catch((cause) => Promise.reject(new Error(JSON.stringify(step), { cause })));
    }
    // The last write may be on its way. A date field's icon is a request that never ends.
    await page.waitForNetworkIdle({ idleTime: 300, timeout: 3000 }).catch(() => {});
  } finally {
    await browser.close();
  }
} else {
  console.log(JSON.stringify(input.map(refusal)));
}
