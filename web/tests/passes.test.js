// Following a kernel through the passes: the timeline, links between panes, the graph, remarks, help and resources.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, downloaded, editor, pane, paste, shows, start, tab } from "./support.js";

const open = await start({ webgpu: false });
const SOURCE = `__device__ float twice(float x) { return x + x; }
__global__ void sums(float *out, const float *in, int n) {
  __shared__ float tile[64];
  float sum = 0;
  for (int i = 0; i < n; i++) {
    out[threadIdx.x + 64] = sum;
    sum += in[0];
  }
  tile[threadIdx.x] = sum;
  __syncthreads();
  if (threadIdx.x < 7)
    out[threadIdx.x] = sqrtf(twice(tile[63 - threadIdx.x]));
}
`;
const ir = (page) => editor(page, "IR after the pass");
const stages = (page) => page.getByRole("navigation", { name: "Passes" });
const stage = (page, name) => button(stages(page), name).first();
const current = (page, name) => shows(page.locator("[aria-current=true]"), name);

async function opened(source = SOURCE) {
  const page = await open();
  await page.setViewportSize({ width: 1800, height: 1400 });
  await paste(page, source);
  await shows(editor(page, "Output"), ".entry");
  await editor(page, "Output").filter({ hasNotText: "saxpy" }).waitFor();
  return page;
}

async function toggle(page, setting) {
  await page.getByLabel("More for the passes").click();
  await page.getByLabel(setting).click();
  await page.keyboard.press("Escape");
}

test("the timeline is scrubbed by keys and by its slider, from source to assembly", async () => {
  const page = await opened();
  const names = await stages(page).getByRole("button").allTextContents();
  await stage(page, "front-end").click();
  await shows(ir(page), "alloca");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowDown");
  await current(page, names[2]);
  await page.keyboard.press("ArrowUp");
  await current(page, names[1]);

  await tab(page, "AMDGCN").click();
  await shows(editor(page, "Output"), ".amdgcn_target");
  await page.getByRole("slider", { name: "Stage" }).press("End");
  await shows(ir(page), "s_barrier");
});

test("changes are those of one pass or between any two, and new numbers are none", async () => {
  const page = await opened(`define ptx_kernel void @k(ptr %0, i32 %1) {
  %3 = mul i32 %1, 3
  %4 = add i32 %1, 7
  %5 = add i32 %4, 0
  %6 = udiv i32 %5, %1
  store i32 %6, ptr %0
  ret void
}`);
  await page.getByLabel("Pipeline", { exact: true }).selectOption("custom");
  await page.getByLabel("Edit the passes").click();
  await page.getByLabel("Passes, with commas").fill("dce,instcombine");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
  await tab(page, "Changes").click();
  await stage(page, "dce").click();
  await current(page, "dce");
  await shows(ir(page).locator(".line-removed"), "mul");
  assert.deepEqual(await ir(page).locator(".line-removed, .line-added").allTextContents(), ["  %3 = mul i32 %1, 3"]);

  await stage(page, "instcombine").click();
  await ir(page).filter({ hasNotText: "mul" }).waitFor();
  await page.getByLabel("Compare with").selectOption("0");
  await shows(ir(page).locator(".line-removed"), "mul");
  await shows(ir(page).locator(".line-removed"), ", 0");
});

test("passes are searched, hidden and counted, and one function is picked", async () => {
  const page = await opened();
  const idle = stages(page).locator("button:not(.changed)");
  await idle.first().waitFor();
  await toggle(page, "Hide passes that changed nothing");
  await idle.first().waitFor({ state: "detached" });
  await toggle(page, "Show instructions and time");
  await shows(stage(page, "sroa"), /\d+.*ms/);
  const count = async (name) => Number(await stage(page, name).getByTitle("Instructions").textContent());
  assert.ok((await count("sroa")) < (await count("front-end")));

  await page.getByLabel("Search the passes").fill("alloca");
  await stage(page, "sroa").getByTitle("Matches").waitFor();
  assert.equal(await stage(page, "instcombine").count(), 0);

  await stage(page, "front-end").click();
  await page.getByLabel("Function", { exact: true }).selectOption({ index: 1 });
  await ir(page)
    .filter({ hasText: "define" })
    .filter({ hasNotText: /define.*define/s })
    .waitFor();
});

test("passes are switched, added and reordered, and two outputs stand side by side", async () => {
  const page = await opened();
  await page.getByLabel("Pipeline", { exact: true }).selectOption("custom");
  await page.getByLabel("Edit the passes").click();
  const list = page.getByLabel("Passes, with commas");
  await list.fill("sroa,dce");
  await page.keyboard.press("Enter");
  await page.getByLabel("Add a pass").selectOption("gvn");
  await button(page, "Move up gvn").click();
  await page.getByRole("checkbox", { name: "sroa" }).click();
  assert.equal(await list.inputValue(), "(sroa),gvn,dce");
  await page.keyboard.press("Escape");
  await current(page, "dce");
  await shows(ir(page), "alloca");

  await button(page, "Compare").click();
  await shows(editor(page, "Second output"), ".amdgcn_target");
  await tab(pane(page, "Second"), "PTX").click();
  await page.getByLabel("Second output's passes").fill("O2");
  await page.keyboard.press("Enter");
  await paste(page, "__global__ void k(int *p) { for (int i = 0; i < 2; i++) p[i] = i; }");
  await editor(page, "Second output").filter({ hasText: ".entry k", hasNotText: "bra" }).waitFor();
  await shows(editor(page, "Output"), /\.entry k.*bra/s);
});

test("lines are linked in all directions, by pointer and by keyboard", async () => {
  const page = await opened();
  const linked = (name, text) => shows(editor(page, name).locator(".linked"), text);
  for (const [target, opcode] of Object.entries({
    PTX: /bar(rier)?\.sync/,
    AMDGCN: "s_barrier",
    "SPIR-V": "OpControlBarrier",
  })) {
    await tab(page, target).click();
    await editor(page, "Source").getByText("tile[").nth(1).click();
    await page.keyboard.press("ArrowDown");
    await linked("Output", opcode);
    await linked("IR after the pass", "barrier");
    await editor(page, "Output").locator(".linked").filter({ hasText: opcode }).first().click();
    await linked("Source", "__syncthreads");
    await linked("IR after the pass", "barrier");
  }
  await editor(page, "Source").getByText("sqrtf").click();
  await editor(page, "IR after the pass")
    .locator(".cm-line", { hasText: /call.*barrier/ })
    .click();
  await linked("Source", "__syncthreads");
  await linked("Output", "OpControlBarrier");
});

test("the graph keeps its blocks in place, has overlays, moves, and is saved", async () => {
  const page = await opened();
  await stage(page, "front-end").click();
  await page.getByLabel("Function", { exact: true }).selectOption({ label: "sums" });
  await tab(page, "Graph").click();
  const graph = page.getByRole("group", { name: "Control-flow graph" });
  const block = (name) => graph.locator(".block").filter({ has: page.locator(".name", { hasText: name }) });
  const place = () => block(/^if\.then$/).boundingBox();
  const before = await place();
  await stage(page, "simplifycfg").click();
  await block("for.inc").waitFor({ state: "detached" });
  assert.deepEqual(await place(), before);

  const overlays = {
    Dominators: "dominates all",
    Loops: "header",
    Divergence: /\d divergent/,
    "Live values": "live on entry",
  };
  for (const [label, caption] of Object.entries(overlays)) {
    await page.getByLabel("Overlay").selectOption({ label });
    await shows(graph, caption);
    // Only the branch on the thread's index parts a warp.
    assert.equal(await graph.locator(".edge.divergent").count(), label === "Divergence" ? 2 : 0);
  }

  await graph.press("ArrowLeft");
  assert.ok((await place()).x > before.x);
  await button(page, "Zoom in").click();
  assert.ok((await place()).width > before.width);
  assert.match(String(await downloaded(page, "Download as SVG")), /^<svg xmlns.*<style>.*if\.then.*<\/svg>$/s);
});

test("remarks stand in the margin, by kind", async () => {
  const page = await opened();
  const signs = (kind) => pane(page, "Source").locator(`.margin .sign.${kind}`);
  const choice = (kind) =>
    page.getByRole("group", { name: "Remarks in the margin" }).getByRole("button", { name: kind });
  await choice("missed").click();
  await signs("missed").and(page.locator("[title*='not hoisted']")).first().click();
  await shows(page.getByRole("list", { name: "Remarks on this line" }), /not hoisted.*line 6/);
  assert.equal(await signs("applied").count(), 0);
  await choice("applied").click();
  await choice("missed").click();
  await signs("applied").first().waitFor();
  assert.equal(await signs("missed").count(), 0);
});

test("opcodes have help, and names a type, a definition, uses and completion", async () => {
  const page = await opened();
  const help = page.getByRole("tooltip");
  await editor(page, "Output").locator(".tok-keyword", { hasText: /^ld/ }).first().hover();
  await shows(help, /ld\.param.*\w+ \w+/s);
  await ir(page).getByText("icmp", { exact: true }).first().click();
  await page.keyboard.press("F1");
  await shows(help, /icmp.*compares/is);

  await paste(page, "define i32 @f(i32 %first) {\n  %double = add i32 %first, %first\n  ret i32 %double\n}");
  await editor(page, "Source").getByText("%double").last().hover();
  await shows(help, /%double.*i32.*Defined on line 2.*1 use/s);
  await editor(page, "Source").getByText("%first").last().click();
  await page.keyboard.press("Shift+F12");
  await page.locator(".use").nth(1).waitFor();
  await page.keyboard.press("F12");
  await shows(editor(page, "Source").locator(".linked"), "define");
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.type(" %dou");
  await shows(page.getByRole("listbox"), "%double");
});

test("resources are given for each target, and AMDGCN has its register pressure", async () => {
  const page = await opened();
  const resources = page.getByRole("list", { name: "Resources" });
  await button(page, "Resources").click();
  await shows(resources, /sums.*virtual.*256 bytes/s);
  await tab(page, "AMDGCN").click();
  await shows(resources, /\d+ vector.*256 bytes of LDS.*Spills.*of 8 waves/s);
  await page.locator(".sign.pressure").first().waitFor();
  await page.getByLabel("Architecture").selectOption({ label: "gfx1100" });
  await shows(resources, "of 16 waves");
});
