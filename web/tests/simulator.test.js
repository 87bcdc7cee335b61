import assert from "node:assert/strict";
import { test } from "node:test";
import { button, data, editor, paste, shown, shows, start } from "./support.js";

const open = await start({ webgpu: false });

// Every thread reads the word that another warp writes, and no barrier lies between.
const RACE = `@tile = addrspace(3) global [128 x i32] undef
define ptx_kernel void @swap(ptr %out) {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %mine = getelementptr i32, ptr addrspace(3) @tile, i32 %id
  store i32 %id, ptr addrspace(3) %mine
  ; barrier
  %other = xor i32 %id, 64
  %theirs = getelementptr i32, ptr addrspace(3) @tile, i32 %other
  %value = load i32, ptr addrspace(3) %theirs
  %slot = getelementptr i32, ptr %out, i32 %id
  store i32 %value, ptr %slot
  ret void
}`;
const FIXED = RACE.replace("; barrier", "call void @llvm.nvvm.barrier0()");

async function openWith(source) {
  const page = await open();
  await paste(page, source);
  await shows(editor(page, "Output"), ".entry swap");
  await button(page, "Launch").click();
  await page.getByLabel("Length of out").waitFor();
  await page.getByLabel("Block").fill("128");
  await page.getByLabel("Length of out").fill("128");
  return page;
}

for (const engine of ["IR", "PTX", "AMDGCN"]) {
  test(`the ${engine} engine shows a race at both of its lines, until a barrier mends it`, async () => {
    const page = await openWith(RACE);
    await page.getByLabel("Run on").selectOption({ label: `Simulator: ${engine}` });
    await button(page, "Run").click();
    await shows(
      page.getByRole("list", { name: "Findings" }).getByRole("listitem"),
      /Line 5race: .*on Line 9 \(\d+ times\)/,
    );
    await shows(page.locator(".cm-lintRange-error"), "store");
    await shows(page.locator(".cm-lintRange-warning"), "load");

    await paste(page, FIXED);
    await page.locator(".cm-lintRange").first().waitFor({ state: "detached" });
    await button(page, "Run").click();
    await page.getByRole("list", { name: "Findings" }).waitFor({ state: "hidden" });
    assert.deepEqual((await shown(page, "out")).slice(0, 2), [64, 65]);
    await button(page, "By line").click();
    const barrier = page.getByRole("row").filter({ has: button(page, "Line 6") });
    assert.equal(await barrier.getByRole("cell").last().textContent(), engine === "AMDGCN" ? "4" : "8");
  });
}

for (const [target, heading, wrong] of [
  ["ptx", "PTX", ["ret;", "retire;"]],
  ["amdgcn", "AMDGCN", ["s_endpgm", "s_endgame"]],
]) {
  test(`pasted ${heading} runs, and a fault in it is underlined`, async () => {
    const page = await open();
    const { text } = await page.evaluate((options) => warpglass.compile(options), { source: FIXED, target });
    await paste(page, text);
    await page.getByRole("heading", { name: heading, exact: true }).waitFor();
    await button(page, "Run").click();
    assert.deepEqual((await shown(page, await page.locator(".buffer code").textContent())).slice(0, 2), [64, 65]);
    await shows(page.getByRole("status"), `Simulator: ${heading}`);
    await paste(page, text.replace(...wrong));
    await shows(page.getByRole("list", { name: "Errors" }), wrong[1].replace(";", ""));
  });
}

test("what a kernel prints is shown as text", async () => {
  const page = await open();
  await paste(
    page,
    `@text = constant [10 x i8] c"<b>hi</b>\\00"
     define ptx_kernel void @greet() {
       call i32 @vprintf(ptr @text, ptr null)
       ret void
     }`,
  );
  await button(page, "Run").click();
  await shows(page.getByRole("log"), "<b>hi</b><b>hi</b>");
});

test("scripts get the same findings and counters", async () => {
  const page = await open();
  const [source, launch] = ["cuda.O2.ll", "launch.json"].map((name) =>
    data(`simulator/kernels/last_block_sum/${name}`),
  );
  const unfenced = source.replaceAll("tail call void @llvm.nvvm.membar.gl()", "");
  const run = (text) => page.evaluate((options) => warpglass.run(options), { source: text, launch });
  const [clean, racy] = [await run(source), await run(unfenced)];
  assert.deepEqual(clean.findings, []);
  assert.equal(
    clean.lines.reduce((sum, line) => sum + line.barriers, 0),
    clean.stats.barriers,
  );
  assert.ok(clean.stats.barriers > 0);
  assert.deepEqual(
    racy.findings.map(({ kind }) => kind),
    ["race"],
  );
});
