// Playwright's side of the benchmark. It takes one job a line on standard input, and answers each with a line of JSON.
import { createInterface } from 'node:readline';
import { chromium } from 'playwright-core';

const browser = await chromium.launch({ executablePath: process.argv[2] });
/** @type {import('playwright-core').Page | undefined} */
let large;

/** @type {Record<string, (url: string, value: string) => Promise<unknown>>} */
const jobs = {
  // The script that a person would write: role and label locators, and one assertion at the end.
  async flow(url, part) {
    const context = await browser.newContext();
    const page = await context.newPage();
    await page.goto(url);
    await page.getByLabel('Company').fill('Harbour Mill');
    await page.getByLabel('Port').fill('Bergen');
    await page.getByRole('button', { name: 'Next' }).click();
    await page.getByLabel('Part').fill(part);
    await page.getByLabel('Crate').selectOption({ label: 'Large' });
    await page.getByLabel('Insured').check();
    await page.getByRole('button', { name: 'Check' }).click();
    await page.getByLabel('Remark').fill('Fragile');
    await page.getByRole('button', { name: 'Ship' }).click();
    await page.getByText('The record was saved.').waitFor();
    setTimeout(() => context.close(), 50); // off the clock, as Rote's is
  },

  // Timed in here, so that the pipe is not counted against it.
  async find(url, row) {
    if (!large) await (large = await browser.newPage()).goto(url);
    const began = performance.now();
    const count = await large.getByRole('row').filter({ has: large.getByText(row, { exact: true }) }).getByRole('button', { name: 'Remove', exact: true }).count();
    if (count !== 1) throw new Error(`${count} buttons match`);
    return performance.now() - began;
  },

  async findByName(url, name) {
    const began = performance.now();
    const count = await large.getByRole('link', { name, exact: true }).count();
    if (count !== 1) throw new Error(`${count} links match`);
    return performance.now() - began;
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { job, url, value } = JSON.parse(line);
  console.log(JSON.stringify(await jobs[job](url, value).then(ms => ({ ms }), error => ({ error: error.message }))));
}
await browser.close();
