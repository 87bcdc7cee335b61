// Taking work in and out of the page, keeping it, and staying usable when the compiler is slow or gone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, clipboard, data, downloaded, editor, pane, paste, shows, start, tab } from "./support.js";

const open = await start({ webgpu: false });
const kernel = (name) =>
  `define ptx_kernel void @${name}(ptr %p) #0 {\n  store i32 7, ptr %p, !nontemporal !0\n  ret void\n}\n`;
const TAIL = "attributes #0 = { nounwind }\n!0 = !{i32 1}\n";
const MINE = kernel("mine") + TAIL;

async function opened(source = MINE, entry = ".entry mine") {
  const page = await open();
  await paste(page, source);
  await shows(editor(page, "Output"), entry);
  return page;
}

test("every output is copied and downloaded, and shows its command", async () => {
  const page = await opened();
  for (const [name, text] of Object.entries({
    PTX: ".entry",
    AMDGCN: "s_endpgm",
    WGSL: "@compute",
    "SPIR-V": "OpEntryPoint",
  })) {
    await tab(page, name).click();
    await shows(editor(page, "Output"), text);
    await page.getByLabel("More for the output").click();
    await shows(
      pane(page, "Output").locator(".command"),
      `compile input.ll --target ${name.toLowerCase().replace("-", "")}`,
    );
    await button(page, "Copy what is shown").click();
    assert.equal(String(await downloaded(page, "Download the text")), await clipboard(page));
  }
  assert.equal((await downloaded(page, "Download the binary")).readUInt32LE(0), 0x07230203);

  await button(page, "sroa").first().click();
  await page.getByLabel("More for the passes").click();
  await shows(pane(page, "Passes").locator(".command"), /warpglass opt input.ll --passes \S*sroa$/);
  await page.getByLabel("Fold metadata and attributes").click();
  await editor(page, "IR after the pass")
    .filter({ hasNotText: /nounwind|nontemporal/ })
    .waitFor();
  assert.match(String(await downloaded(page, "Download the whole stage")), /nontemporal.*nounwind/s);
});

test("files open by picker and by drop, and a bad one costs nothing", async () => {
  const page = await opened();
  const pick = async (name, buffer) => {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Open…").click()]);
    await chooser.setFiles({ name, mimeType: "text/plain", buffer });
  };
  await pick("kernel.bc", Buffer.from([0x42, 0x43, 0xc0, 0xde]));
  await shows(page.getByRole("alert"), "bitcode");
  await pick("kernel.ll", Buffer.from(`\ufeff${kernel("picked")}${TAIL}`.replaceAll("\n", "\r\n"), "utf16le"));
  await shows(editor(page, "Output"), ".entry picked");
  await button(page, "Back to my text").click();
  await shows(editor(page, "Output"), ".entry mine");

  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["__global__ void dropped() {}"], "kernel.cu"));
    return transfer;
  });
  await editor(page, "Source").dispatchEvent("drop", { dataTransfer });
  await shows(editor(page, "Output"), "dropped");
});

test("work survives a reload and a second tab, and blocked storage is told", async () => {
  const page = await opened();
  await page.reload();
  await shows(editor(page, "Source"), "@mine");
  const second = await open("", page.context());
  await shows(editor(second, "Source"), "@mine");

  await second.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await second.reload();
  await paste(second, kernel("unsaved") + TAIL);
  await shows(second.getByRole("alert"), "will not store your text");
  await shows(editor(second, "Output"), ".entry unsaved");
});

test("panes resize, and a link holds the whole view", async () => {
  const page = await opened();
  const width = async (page) => (await pane(page, "Source").boundingBox()).width;
  await button(page, "Compare").click();
  const [before, handle] = [await width(page), await page.getByLabel("Width of the source pane").boundingBox()];
  await page.mouse.move(handle.x + 4, 300);
  await page.mouse.down();
  await page.mouse.move(handle.x - 60, 300);
  await page.mouse.up();
  assert.ok((await width(page)) < before - 40);
  await tab(page, "Graph").click();
  await page.getByLabel("Overlay").selectOption({ label: "Loops" });
  await button(page, "Zoom in").click();
  await button(page, "Resources").click();
  await button(page, "Share").click();
  await shows(page.getByRole("status"), "Link copied");

  const friend = await open(new URL(await clipboard(page)).hash);
  await shows(editor(friend, "Second output"), "s_endpgm");
  await shows(friend.getByRole("list", { name: "Resources" }), "mine");
  assert.equal(await friend.getByLabel("Overlay").inputValue(), "Loops");
  assert.equal(await width(friend), await width(page));
  const transform = (page) => page.locator(".frame > div").getAttribute("style");
  assert.equal(await transform(friend), await transform(page));
});

test("a long module shows few lines at once, and typing does not queue compiles", async () => {
  const page = await open();
  await page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    globalThis.held = [];
    Worker.prototype.postMessage = function (message) {
      if (globalThis.isHolding) held.push(() => post.call(this, message));
      else post.call(this, message);
    };
  });
  await page.reload();
  await paste(page, Array.from({ length: 5000 }, (_, index) => kernel(`k${index}`)).join("") + TAIL);
  await shows(editor(page, "Output"), ".entry k");
  assert.ok((await page.locator(".cm-line").count()) < 1000);

  await page.evaluate(() => Object.assign(globalThis, { isHolding: true }) && null);
  await page.keyboard.type("; typed while the compiler is busy\n!");
  await shows(editor(page, "Source"), "typed while the compiler is busy");
  assert.ok((await page.evaluate(() => held.length)) < 10);
  await page.evaluate(() => {
    globalThis.isHolding = false;
    for (const send of held) send();
  });
  await shows(page.getByRole("list", { name: "Errors" }), "Line 20004");
});

for (const [fault, script] of Object.entries({
  crashes: "onmessage = () => { throw new Error('gone'); }; postMessage(null);",
  hangs: "postMessage(null);",
})) {
  test(`a worker that ${fault} is replaced, and the text is kept for a bug report`, async () => {
    const page = await opened();
    page.removeAllListeners("pageerror");
    const broken = (route) => route.fulfill({ contentType: "text/javascript", body: script });
    await page.context().route("**/worker-loader.js", broken, { times: 1 });
    await page.clock.install();
    await page.reload();
    const report = button(page, "Make a link for a bug report");
    while (!(await report.isVisible())) await page.clock.runFor(5000);
    await report.click();
    await shows(page.getByRole("status"), "Link copied");
    await shows(editor(await open(new URL(await clipboard(page)).hash), "Source"), "@mine");
    await page.bringToFront();
    await editor(page, "Source").press("Enter");
    await shows(editor(page, "Output"), ".entry mine");
  });
}

test("names stay text in every view and export", async () => {
  const name = `"<img src=x onerror=alert(1)>"`;
  const source = `define ptx_kernel void @${name}(ptr %p) {\n${name}:\n  %"<img src=x>" = load i32, ptr %p\n  br label %next\nnext:\n  store volatile i32 %"<img src=x>", ptr %p\n  ret void\n}\ndefine void @other() {\n  ret void\n}`;
  const page = await opened(source, "st.volatile");
  const showsName = async (locator) => {
    await shows(locator, "<img src=x");
    assert.equal(await page.locator("img[src=x]").count(), 0);
  };
  await button(page, "input").click();
  await showsName(page.getByLabel("Function", { exact: true }));
  await button(page, "Resources").click();
  await shows(page.getByRole("list", { name: "Resources" }), "Registers");
  await editor(page, "Source").getByText(`%"<img src=x>"`).last().hover();
  await showsName(page.getByRole("tooltip"));
  await tab(page, "Changes").click();
  await button(page, "simplifycfg").first().click();
  await showsName(editor(page, "IR after the pass"));
  await tab(page, "Graph").click();
  for (const label of ["Dominators", "Divergence", "Live values"]) {
    await page.getByLabel("Overlay").selectOption({ label });
    await showsName(page.locator(".cfg"));
  }
  const svg = String(await downloaded(page, "Download as SVG"));
  assert.ok(svg.includes("&lt;img src=x") && !svg.includes("<img"));

  await page.getByLabel("Pipeline", { exact: true }).selectOption("custom");
  await page.getByLabel("Edit the passes").click();
  await page.getByLabel("Passes, with commas").fill("<img src=x>'; rm x");
  await page.keyboard.press("Enter");
  await page.getByLabel("More for the output").click();
  await shows(pane(page, "Output").locator(".command"), `--passes '<img src=x>'\\''; rm x'`);
  await showsName(page.getByRole("list", { name: "Errors" }));
});

test("a link with every setting of the view opens whole", async () => {
  const page = await open(`#${data("formats/link-v1-view.txt").trim()}`);
  await shows(editor(page, "Second output"), "s_endpgm");
  assert.equal(await pane(page, "Second").getByLabel("Architecture").inputValue(), "1");
  assert.equal(await page.getByLabel("Overlay").inputValue(), "Loops");
});
