import assert from "node:assert/strict";
import { test } from "node:test";
import { button, shown, shows, start } from "./support.js";

const open = await start({ webgpu: false });

test("the simulator stands in, says so, and finds a stray access", async () => {
  const page = await open();
  await button(page, "Run").click();
  await page.getByText("This browser has no WebGPU").waitFor();
  assert.deepEqual((await shown(page, "y")).slice(0, 3), [1, 3.5, 6]);
  await page.getByLabel("Length of x").fill("3");
  await button(page, "Run").click();
  await shows(page.getByRole("list", { name: "Findings" }), /Line \d+out-of-bounds.*`x\[3\]`/);
});

test("a long run can be stopped, and the next one works", async () => {
  const page = await open();
  await button(page, "Launch").click();
  await page.getByLabel("Grid").fill("60000, 60000");
  await button(page, "Run").click();
  await page.getByText(/Running block \d+ of 3600000000/).waitFor();
  await button(page, "Stop").click();
  await shows(page.getByRole("alert"), "Stopped");
  await page.getByLabel("Grid").fill("1");
  await button(page, "Run").click();
  assert.equal((await shown(page, "y"))[1], 3.5);
});
