import assert from "node:assert/strict";
import { test } from "node:test";
import { button, data, editor, paste, shown, shows, start } from "./support.js";

const open = await start({ webgpu: true });
const MINE = "; my own words\ndefine ptx_kernel void @mine() {\n  ret void\n}\n";

test("a newcomer pastes clang's IR, follows it down, runs it and shares it", async () => {
  const page = await open();
  await shows(editor(page, "Output"), ".entry saxpy");
  await paste(page, data("kernels/reduce_tree/hip.raw.ll"));
  await shows(editor(page, "Output"), ".entry reduce_tree");

  const ir = editor(page, "IR after the pass");
  await button(page, "input").click();
  await shows(ir, "alloca");
  await button(page, "sroa").first().click();
  await ir.filter({ hasNotText: "alloca" }).waitFor();

  const targets = { AMDGCN: "s_load_dword", "SPIR-V": "OpEntryPoint GLCompute", WGSL: "var<workgroup> sdata" };
  for (const [name, text] of Object.entries(targets)) {
    await page.getByRole("tab", { name }).click();
    await shows(editor(page, "Output"), text);
    await editor(page, "Output").locator(".tok-keyword").first().waitFor();
  }

  // The launch that is made up fills `x` with 0, 1, 2, …, and the first block adds up 256 of those.
  await button(page, "Run").click();
  assert.equal((await shown(page, "partial"))[0], (255 * 256) / 2);
  assert.equal(await page.evaluate(() => dispatches), 1);

  await page.getByLabel("Value of n").fill("10");
  await button(page, "Run").click();
  await shows(page.getByRole("region", { name: "Buffer partial" }), "45.0");

  await button(page, "Share").click();
  await shows(page.getByRole("status"), "Link copied");
  const friend = await open(new URL(await page.evaluate(() => navigator.clipboard.readText())).hash);
  await shows(editor(friend, "Output"), "var<workgroup> sdata");
  await shows(editor(friend, "Source"), "amdgcn-amd-amdhsa");
  assert.equal(await friend.locator("[aria-current=true]").textContent(), "sroa");
  assert.equal(await friend.getByLabel("Value of n").inputValue(), "10");
  assert.equal(await friend.evaluate(() => dispatches), 0);
  await button(friend, "Run").click();
  assert.equal((await shown(friend, "partial"))[0], 45);
});

test("broken input is underlined, and the last good output stays, marked stale", async () => {
  const page = await open();
  await paste(page, MINE);
  await shows(editor(page, "Output"), ".entry mine");
  await paste(page, MINE.replace("ret void", "ret i32 %nothing"));
  await shows(page.getByRole("list", { name: "Errors" }), "`%nothing` is not defined");
  assert.equal(await page.locator(".cm-lintRange-error").textContent(), "%nothing");
  await shows(page.getByRole("region", { name: "Output pane" }), /stale.*\.entry mine/s);
  await page.keyboard.press("ControlOrMeta+z");
  await page.getByText("stale").first().waitFor({ state: "detached" });
});

test("a suggested fix is one click, and a warning leaves the output alone", async () => {
  const page = await open();
  await paste(page, MINE.replace("ret void", "rte void, !dbg !7"));
  await button(page, "Fix").click();
  await shows(page.getByRole("list", { name: "Errors" }), "metadata is missing");
  await shows(editor(page, "Output"), ".entry mine");
  assert.equal(await page.getByText("stale").count(), 0);
});

test("one target's refusal leaves the others their output", async () => {
  const page = await open();
  await paste(page, MINE.replace("ret void", "fence seq_cst\n  ret void"));
  await page.getByRole("tab", { name: "WGSL" }).click();
  await shows(page.getByRole("list", { name: "Errors" }), /Line 3.*fence/s);
  await page.getByRole("tab", { name: "PTX" }).click();
  await shows(editor(page, "Output"), "fence.sc.sys");
});

test("a line of output leads to its source", async () => {
  const page = await open();
  await editor(page, "Output").getByText("fma").click();
  await shows(editor(page, "Source").locator(".linked"), "fadd");
});

test("a custom pipeline runs just its passes", async () => {
  const page = await open();
  await page.getByLabel("Pipeline", { exact: true }).selectOption("custom");
  await page.getByLabel("Edit the passes").click();
  await page.getByLabel("Passes, with commas").fill("dce");
  await page.keyboard.press("Enter");
  await shows(editor(page, "IR after the pass"), "alloca");
});

test("every example runs on every machine", async () => {
  const page = await open();
  for (const example of await page.getByLabel("Examples").locator("option:enabled").allTextContents()) {
    await page.getByLabel("Examples").selectOption({ label: example });
    await button(page, "Launch")
      .and(page.locator("[aria-pressed=false]"))
      .click({ timeout: 500 })
      .catch(() => {});
    const results = new Set();
    for (const [machine, summary] of Object.entries({
      webgpu: "on WebGPU",
      ir: "IR ran",
      ptx: "PTX ran",
      amdgcn: "AMDGCN ran",
    })) {
      await page.getByLabel("Run on").selectOption(machine);
      await button(page, "Run").click();
      await shows(page.getByRole("status"), new RegExp(`${summary}|launched no kernel`));
      results.add((await page.locator(".buffer, pre.printed").allTextContents()).join());
    }
    assert.equal(results.size, 1, example);
  }
});

test("a wrong launch says what is wrong, and the next run works", async () => {
  const page = await open();
  await button(page, "Launch").click();
  await page.getByLabel("Value of n").fill("many");
  await button(page, "Run").click();
  await shows(page.getByRole("alert"), "`many` is not a value of type i32");
  await page.getByLabel("Value of n").fill("2");
  await page.getByLabel("Block", { exact: true }).fill("1024");
  await button(page, "Run").click();
  await shows(page.getByRole("alert"), "needs 1024 threads in a block, but this device's WebGPU allows 256");
  await page.getByLabel("Block", { exact: true }).fill("64");
  await button(page, "Run").click();
  assert.deepEqual((await shown(page, "y")).slice(0, 3), [1, 3.5, 1]);
});

test("a bad link says how it is bad, and costs nobody their text", async () => {
  const page = await open();
  await paste(page, MINE);
  await page.waitForFunction(() => localStorage.length > 0);
  const good = data("formats/link-v1.txt").trim();
  const links = {
    "cut off": good.slice(0, -10),
    damaged: `${good.slice(0, 30)}AAAA${good.slice(34)}`,
    "too large": data("formats/link-oversized.txt").trim(),
    newer: "v9.whatever",
  };
  for (const [complaint, link] of Object.entries(links)) {
    const tab = await open(`#${link}`, page.context());
    await shows(tab.getByRole("alert"), complaint);
    await shows(editor(tab, "Source"), "my own words");
  }

  const tab = await open(`#${good}`, page.context());
  await shows(editor(tab, "Source"), "näme <b>");
  await button(tab, "Back to my text").click();
  await shows(editor(tab, "Source"), "my own words");
  await tab.reload();
  await shows(editor(tab, "Source"), "my own words");
});

test("editing what a link opened keeps the earlier text too", async () => {
  const page = await open();
  await paste(page, MINE);
  await page.evaluate((link) => location.assign(`#${link}`), data("formats/link-v1.txt").trim());
  await shows(editor(page, "Source"), "näme");
  await paste(page, "; something new");
  await page.waitForFunction(() => localStorage.length === 2);
  await page.reload();
  await shows(editor(page, "Source"), "something new");
  await page.getByLabel("Examples").focus();
  await page.getByLabel("Examples").selectOption({ label: "Your earlier text" });
  await shows(editor(page, "Source"), "my own words");
});

test("names stay text", async () => {
  const [page, name] = [await open(), "<img src=x onerror=alert(1)>"];
  await paste(page, `define ptx_kernel void @"${name}"(ptr %"${name}") {\n store i32 7, ptr %"${name}"\n ret void\n}`);
  await button(page, "Run").click();
  assert.equal((await shown(page, name))[0], 7);
  assert.equal(await page.locator("img[src=x]").count(), 0);
});
