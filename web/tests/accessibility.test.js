import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { button, editor, example, field, menu, paste, shown, shows, start, tab } from "./support.js";

const open = await start({ webgpu: false });

/** Goes through every view, and calls `look` with the name of each. */
async function tour(page, look) {
  const see = async (name, locator) => {
    await locator.first().waitFor();
    await look(name);
  };
  await see("start", editor(page, "Output").getByText(".entry"));
  assert.equal(await page.evaluate(() => scrollY), 0);
  await tab(page, "AMDGCN").click();
  await button(page, "Resources").click();
  await tab(page, "Changes").click();
  await field(page, "More for the passes").click();
  await see("changes", page.locator(".pressure"));
  await page.keyboard.press("Escape");
  await tab(page, "Graph").click();
  await button(page, "Compare").click();
  await see("graph", editor(page, "Second output").getByText(".entry"));
  await button(page, "Close").click();
  await tab(page, "IR").click();
  await example(page, "Wavefront, offloaded (C)");
  await button(page, "Run").click();
  await menu(page, "View of cost").selectOption("Plot");
  await see("program", page.locator(".plot"));
  await button(page, "Compare machines").click();
  await field(page, "Length of cost").fill("-1");
  await page.keyboard.press("Tab");
  await see("comparison", page.locator(".verdict"));
  await example(page, "Mandelbrot (CUDA)");
  await button(page, "Run").click();
  await see("heat map", page.locator("canvas"));
  await menu(page, "Lessons").selectOption("races");
  await button(page, "Run a kernel that races").click();
  await button(page, "Go to that moment").first().click();
  await button(page, "Check").click();
  await page.getByText("Not yet.").waitFor();
  await see("debugger", page.locator(".access"));
  await button(page, "Edit").first().click();
  await button(page, "Share").click();
  await button(page, "Embed").click();
  await see("writing", field(page, "HTML for the embed"));
  await example(page, "SAXPY (CUDA)");
  await button(page, "Present").click();
  await see("presentation", page.locator(".presenting .stage-name"));
  await button(page, "Present").click();
  await paste(page, "__global__ void k(int *p) { p[0] = q; }");
  await see("error", page.locator(".problems .error"));
}

async function graveFindings(page) {
  await page.evaluate(`window.axe || (() => {${axe.source}})()`);
  // What is out of date is dimmed on purpose, like a disabled control.
  const { violations } = await page.evaluate(() =>
    axe.run({ exclude: [".stale :is(.code, .counters, .buffer, .state, .verdicts)"] }, { preload: false }),
  );
  const grave = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  return grave.flatMap(({ id, nodes }) =>
    nodes.slice(0, 4).map((node) => `${id}: ${node.target}: ${node.failureSummary}`),
  );
}

for (const [device, visitor] of Object.entries({
  "a laptop, light": { colorScheme: "light" },
  "a tablet, dark": { colorScheme: "dark", viewport: { width: 820, height: 1180 }, hasTouch: true },
  "a phone": { viewport: { width: 375, height: 700 }, hasTouch: true },
})) {
  test(`on ${device}, every view fits the screen and has no grave finding of axe`, async () => {
    const [page, faults] = [await open("", visitor), []];
    await tour(page, async (view) => {
      if (process.env.SCREENSHOTS)
        await page.screenshot({ path: `${process.env.SCREENSHOTS}/${device} ${view}.png`, fullPage: true });
      const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
      faults.push(
        ...(await graveFindings(page)).concat(overflow > 0 ? ["too wide"] : []).map((it) => `${view}: ${it}`),
      );
    });
    assert.deepEqual(faults, []);
    const background = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    assert.equal(Number(background.match(/\d+/)) < 128, visitor.colorScheme === "dark");
  });
}

test("a lesson is opened, solved, run and debugged by keyboard alone", async () => {
  const page = await open();
  const reach = async (locator) => {
    await locator.waitFor();
    for (let presses = 0; !(await locator.evaluate((it) => it === document.activeElement)); presses++) {
      assert.ok(presses < 150, `${locator} cannot be reached`);
      await page.keyboard.press("Tab");
    }
  };
  const press = async (name) => {
    await reach(button(page, name));
    await page.keyboard.press("Enter");
  };
  await reach(menu(page, "Lessons"));
  await page.keyboard.type("4");
  await press("Start the exercise");
  await reach(editor(page, "Source"));
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.press("Delete");
  await page.keyboard.insertText(
    "__global__ void twice(int n, int *x) {\nint i = blockIdx.x * 32 + threadIdx.x; if (i < n)\nx[i] *= 2; }",
  );
  await page.keyboard.press("ControlOrMeta+Enter");
  assert.equal((await shown(page, "x"))[3], 6);
  await press("Check");
  await page.getByText("Solved.").waitFor();
  await press("Debug");
  await reach(editor(page, "Source"));
  await page.keyboard.press("F9");
  await press("Continue");
  await shows(editor(page, "Source").locator(".linked"), "*= 2");
});
