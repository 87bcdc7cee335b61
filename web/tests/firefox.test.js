// Playwright needs a Firefox of its own making, and Puppeteer drives a released one.

import assert from "node:assert/strict";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { program, serve } from "./support.js";

test("in Firefox, the page compiles, simulates, draws, debugs and checks an exercise", async (context) => {
  const site = await serve();
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: program("FIREFOX", "firefox") });
  context.after(() => browser.close());
  const [page, errors] = [await browser.newPage(), []];
  const see = (selector, text = "") =>
    page.waitForFunction(
      (all, wanted) => [...document.querySelectorAll(all)].find((it) => it.textContent.includes(wanted)),
      {},
      selector,
      text,
    );
  const press = async (name) => (await see("button:enabled", name)).click();
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => errors.push(error.message));
  await page.setViewport({ width: 1440, height: 860 });
  await page.goto(site.url);
  await see(".output .cm-line", ".entry");
  await press("WGSL");
  await see(".output .cm-line", "@group");
  await press("Run");
  await see(".buffer .changed", "3.5");
  await page.select('[aria-label="Examples"]', await (await see("option", "Blur")).evaluate((it) => it.value));
  await press("Run");
  await see('[aria-label="Buffer blurred"] canvas[width="144"]');
  await page.select('[aria-label="Lessons"]', "banks");
  await press("Open it with a stride of 4");
  await press("Access");
  await see(".access", "3 bank conflicts");
  if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/firefox.png` });
  await press("Show a solution");
  await press("Check");
  await see(".exercise", "Solved.");
  assert.deepEqual(errors, []);
});
