import assert from "node:assert/strict";
import { test } from "node:test";
import jsQR from "jsqr";
import { button, editor, example, field, pane, paste, shared, shown, shows, start } from "./support.js";

const open = await start({ webgpu: false });
const kernel = (value) => `__global__ void fill(int *x) { x[blockIdx.x * 128 + threadIdx.x] = ${value}; }`;

test("a presentation has large type and few panes, and keys step through it", async () => {
  const page = await open();
  await shows(editor(page, "Output"), ".entry");
  await button(page, "Present").click();
  await pane(page, "Output").waitFor({ state: "detached" });
  assert.equal(await editor(page, "Source").evaluate((it) => getComputedStyle(it).fontSize), "20px");
  await page.getByRole("slider").fill("0");
  await page.locator("h1").click();
  await shows(page.locator(".stage-name"), "input");
  await page.keyboard.press("ArrowRight");
  await shows(page.locator(".stage-name"), "sroa");
  await page.keyboard.press("PageUp");
  await shows(page.locator(".stage-name"), "input");
  await page.keyboard.press("3");
  await page.keyboard.press("1");
  await pane(page, "Source").waitFor({ state: "detached" });
  await (await open(await shared(page))).locator(".presenting .output").waitFor();
  await button(page, "Debug").click();
  await shows(page.locator(".moves"), "Step 1 of");
  await page.keyboard.press("PageDown");
  await shows(page.locator(".moves"), "Step 2 of");
  await page.keyboard.press("Escape");
  await pane(page, "Source").waitFor();
});

test("an embed shows its panes, leaves saved work alone, and opens in the full page with its edits", async () => {
  const page = await open();
  await paste(page, kernel(7));
  await shared(page);
  await button(page, "Embed").click();
  await page.getByRole("checkbox", { name: "Passes" }).check();
  await page.getByRole("checkbox", { name: "Output" }).uncheck();
  const [html, read] = [await field(page, "HTML for the embed").inputValue(), open.site.read];
  open.site.read = async (name) => (name === "slides.html" ? html : read(name));
  await page.goto(`${open.site.url}slides.html`);
  const [frame, stored] = [page.frameLocator("iframe"), () => page.evaluate(() => JSON.stringify(localStorage))];
  await shows(editor(frame, "IR after the pass"), "store i32 7");
  assert.equal(await pane(frame, "Output").count(), 0);
  const before = await stored();
  await editor(frame, "Source").press("ControlOrMeta+End");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("x[0] = 8; }");
  await button(frame, "Run").click();
  assert.equal((await shown(frame, "x"))[1], 7);
  const [full] = await Promise.all([page.context().waitForEvent("page"), frame.getByRole("link").click()]);
  await shows(editor(full, "Source"), "= 8;");
  await shows(editor(full, "Output"), ".entry");
  assert.equal(await stored(), before);
});

test("a link that fits has a QR code that reads back, and one that does not says so", async () => {
  const page = await open();
  await paste(page, kernel(7));
  await shared(page);
  await button(page, "QR code").click();
  const shot = await page.getByRole("img", { name: "QR code" }).screenshot();
  const { pixels, width, height } = await page.evaluate(
    async (bytes) => {
      const bitmap = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
      context.drawImage(bitmap, 0, 0);
      return {
        pixels: context.getImageData(0, 0, bitmap.width, bitmap.height).data,
        width: bitmap.width,
        height: bitmap.height,
      };
    },
    [...shot],
  );
  assert.equal(jsQR(new Uint8ClampedArray(pixels), width, height).data, await field(page, "Link").inputValue());
  await example(page, "Tiled matrix product (CUDA)");
  await shared(page);
  await button(page, "QR code").click();
  await page.getByText("a QR code holds 2,953").waitFor();
});
