import assert from "node:assert/strict";
import { test } from "node:test";
import { button, editor, example, field, menu, pane, paste, shared, shows, start } from "./support.js";

const open = await start({ webgpu: false });

const SOURCE = `__global__ void k(const float *in, float *out) {
  __shared__ float tile[512];
  int t = threadIdx.x, i = blockIdx.x * 128 + t;
  tile[4 * t] = in[i];
  __syncthreads();
  if (t % 16 == 1)
    out[i] = tile[4 * (127 - t)];
}`;

async function openWith(source) {
  const page = await open();
  await paste(page, source);
  await shows(editor(page, "Output"), "tile");
  return page;
}

const settled = (page) => page.locator('.debugger[aria-busy="false"] .state').waitFor();
async function move(page, name) {
  await button(pane(page, "Debugger"), name).click();
  await settled(page);
}
async function pick(page, name, value) {
  await field(pane(page, "Debugger"), name).fill(value);
  await page.keyboard.press("Enter");
  await settled(page);
}

for (const [engine, width, barrier] of [
  ["IR", 32, "gpu.barrier"],
  ["PTX", 32, "bar.sync"],
  ["AMDGCN", 64, "s_barrier"],
]) {
  test(`the debugger steps through ${engine}, forwards and back`, async () => {
    const page = await openWith(SOURCE);
    await button(page, "Debug").click();
    await settled(page);
    await menu(page, "Engine").selectOption(engine);
    await pick(page, "Block", "1");
    await pick(page, "Warp", "1");
    const [state, picture] = [page.locator(".state"), page.locator(".access")];
    while (!(await picture.allTextContents()).join().includes(`${width} lanes`)) await move(page, "Access");
    await shows(picture, `${width / 8} sectors touched`);
    assert.equal(await picture.locator("path").count(), width);
    assert.equal(await page.locator(".registers .changed").nth(2).textContent(), `${128 + width + 2}.0`);
    await shows(editor(page, "Source").locator(".linked"), "in[i]");
    const atLoad = await state.textContent();

    await move(page, "Access");
    await shows(picture, `${(3 * width) / 32} bank conflicts`);
    await shows(page.getByRole("region", { name: "Memory" }).locator(".changed"), `${128 + width}.0`);
    await move(page, "Barrier");
    await shows(editor(page, "Code that runs").locator(".linked"), barrier);

    await page.locator(".source .cm-lineNumbers").getByText("7", { exact: true }).click();
    await move(page, "Continue");
    await shows(editor(page, "Source").locator(".linked"), "out[i]");
    await move(page, "Access");
    await page
      .getByRole("img", { name: width === 32 ? /^Active lanes: 1 17$/ : /^Active lanes: 1 17 33 49$/ })
      .waitFor();

    while (!(await picture.allTextContents()).join().includes(`reads 4 bytes of global memory in each of ${width}`))
      await move(page, "Back");
    assert.equal(await state.textContent(), atLoad);
  });
}

test("a link holds the debugger's place and its breakpoints, and starts nothing", async () => {
  const page = await openWith(SOURCE);
  await button(page, "Debug").click();
  await settled(page);
  await editor(page, "Code that runs").getByText("gpu.barrier").first().click();
  await page.keyboard.press("F9");
  await move(page, "Continue");
  const [where, again] = [await page.locator(".moves .hint").textContent(), await open(await shared(page))];
  await button(again, "Start the debugger").click();
  await shows(again.locator(".moves .hint"), where);
  await shows(again.locator(".state [role=status]"), "gpu.barrier");
  await again.locator(".debugger .breakpoint").waitFor();
});

for (const [kind, source] of [
  ["race", SOURCE.replace("__syncthreads();", "")],
  ["out-of-bounds", SOURCE.replace("(127 - t)", "(i + 1)")],
]) {
  test(`a click on a finding of ${kind} goes to its moment`, async () => {
    const page = await openWith(source);
    await button(page, "Launch").click();
    await menu(page, "Run on").selectOption("ptx");
    await button(page, "Run").click();
    const finding = page
      .getByRole("list", { name: "Findings", exact: true })
      .getByRole("listitem")
      .filter({ hasText: kind });
    await button(finding.first(), "Go to that moment").click();
    await shows(page.getByRole("list", { name: "Findings of this step" }), kind);
    await shows(page.locator(".state [role=status]"), ".shared");
    assert.equal((await page.locator(".access .bad").count()) > 0, kind !== "race");
  });
}

test("counters show beside the source", async () => {
  const page = await openWith(SOURCE);
  await button(page, "Run").click();
  await page.locator(".heat").nth(3).waitFor();
  await button(page, "Conflicts").click();
  await page.locator(".heat").nth(3).waitFor({ state: "detached" });
  assert.deepEqual(await page.locator(".heat").allTextContents(), ["24", "8"]);
});

test("a whole program is debugged launch by launch", async () => {
  const page = await open();
  await example(page, "Wavefront, offloaded (C)");
  await button(page, "Debug").click();
  await settled(page);
  await pick(page, "Launch", "3");
  await move(page, "Access");
  await shows(page.locator(".access"), "each of 3 lanes");
  await pick(page, "Launch", "99");
  await shows(page.getByRole("alert"), "the last is number 17");
});
