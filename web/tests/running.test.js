import assert from "node:assert/strict";
import { test } from "node:test";
import { button, editor, example, field, menu, paste, shared, shown, shows, start } from "./support.js";

const open = await start({ webgpu: true });

const buffer = (page, name) => page.getByRole("region", { name: `Buffer ${name}`, exact: true });
const colours = (canvas, ...points) =>
  canvas.evaluate((it, all) => all.map(([x, y]) => [...it.getContext("2d").getImageData(x, y, 1, 1).data]), points);

async function drawn(page, name, width) {
  await buffer(page, name).locator(`canvas[width="${width}"]`).waitFor();
  return buffer(page, name).locator("canvas");
}

async function openLaunch(source, output) {
  const page = await open();
  await paste(page, source);
  await shows(editor(page, "Output"), output);
  await button(page, "Launch").click();
  return page;
}

test("buffers are filled from a seed or from pasted numbers, and changed cells are marked", async () => {
  const page = await openLaunch(
    "__global__ void odd(int *x) { if (threadIdx.x == 1 && blockIdx.x) x[1] += 100; }",
    "odd",
  );
  await field(page, "Contents of x").selectOption("random");
  const run = async (summary) => {
    await button(page, "Run").click();
    await shows(page.locator(".results:not(.stale) .buffer"), summary);
    return shown(page, "x");
  };
  const first = await run("i32[256], 1 changed");
  await field(page, "Seed of x").fill("7");
  await field(page, "Length of x").fill("20");
  assert.notDeepEqual(await run("i32[20], 1 changed"), first);
  await field(page, "Contents of x").selectOption("data");
  await field(page, "Numbers of x").fill("[5;\t6, 7]");
  assert.deepEqual(await run("i32[3]"), [5, 106, 7]);
  assert.equal(await page.locator(".buffer .changed").getAttribute("title"), "Was 6");
  await menu(page, "View of x").selectOption("Plot");
  const plot = buffer(page, "x").getByRole("img", { name: "from 5 to 106" });
  assert.match(await plot.locator(".changes").getAttribute("d"), /^M1 [^M]*$/);
  const again = await open(await shared(page));
  await button(again, "Run").click();
  await buffer(again, "x").getByRole("img", { name: "A plot of x" }).waitFor();
});

test("the Mandelbrot example draws the set", async () => {
  const page = await open();
  await example(page, "Mandelbrot (CUDA)");
  await button(page, "Run").click();
  // These are 0, -1 and 0.7 + 1.2i.
  const [zero, minusOne, outside] = await colours(await drawn(page, "iters", 192), [140, 80], [76, 80], [185, 157]);
  assert.deepEqual([zero, minusOne], Array(2).fill([255, 250, 225, 255]));
  assert.ok(outside[0] < 40);
});

test("the blur example blurs its picture, and one of the user's", async () => {
  const page = await open();
  await example(page, "Blur of a picture (CUDA source)");
  await button(page, "Run").click();
  const wall = [87, 70];
  assert.notDeepEqual(
    await colours(await drawn(page, "blurred", 144), wall),
    await colours(await drawn(page, "sharp", 144), wall),
  );

  const halves = await page.evaluate(() => {
    const context = Object.assign(document.createElement("canvas"), { width: 288, height: 192 }).getContext("2d");
    context.fillRect(0, 0, 144, 192);
    return context.canvas.toDataURL().split(",")[1];
  });
  const choose = async (bytes) => {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Picture of sharp").click()]);
    await chooser.setFiles({ name: "picture.png", mimeType: "image/png", buffer: bytes });
  };
  await choose(Buffer.from("no picture"));
  await shows(page.getByRole("alert"), "cannot read that file as a picture");
  await choose(Buffer.from(halves, "base64"));
  await page.locator(".results.stale").waitFor();
  await button(page, "Run").click();
  await page.locator(".results:not(.stale) canvas").first().waitFor();
  const reds = (await colours(await drawn(page, "blurred", 144), [60, 9], [71, 9], [90, 9])).map(([red]) => red);
  assert.ok(reds[0] === 0 && Math.abs(reds[1] - (255 * 3) / 7) < 9 && reds[2] === 255, `${reds}`);
});

test("one button shows that the machines agree, and another that the passes do", async () => {
  const page = await open();
  await button(page, "Launch").click();
  await button(page, "Compare machines").click();
  await shows(page.getByRole("status"), "All four machines agree.");
  assert.equal(await page.evaluate(() => dispatches), 1);
  await button(page, "Check passes").click();
  await shows(page.getByRole("status"), /The result is the same after each of \d\d passes/);
});

test("where machines or passes disagree, the first element is named", async () => {
  // WebGPU may flush a denormal, and `fast` lets a pass cancel two additions.
  const page = await openLaunch(
    "__global__ void tiny(float a, float *x) { if (threadIdx.x == 3 && !blockIdx.x) x[3] = a * a; }",
    "tiny",
  );
  await field(page, "Value of a").fill("1e-20");
  await button(page, "Compare machines").click();
  await shows(page.getByRole("status"), "The machines disagree");
  await shows(
    page.getByRole("list", { name: "Machines" }).getByRole("listitem"),
    /WebGPU differs first at `x\[3\]`, IR has 1e-40 and this has 0/,
  );
  await paste(
    page,
    `define ptx_kernel void @loose(float %a, ptr %x) {
       %large = fadd fast float %a, 0x41D0000000000000
       %small = fadd fast float %large, 0xC1D0000000000000
       store float %small, ptr %x
       ret void
     }`,
  );
  await shows(editor(page, "Output"), "loose");
  await button(page, "Check passes").click();
  await shows(page.getByRole("status"), /pass \d+ of \d+, changes the result: `x\[0\]` was 0.0, and is now 2.0/);
});

test("a wrong launch gets its error at its field", async () => {
  const page = await open();
  await button(page, "Launch").click();
  const cases = [
    ["Block", "2000", "at most 1024 threads", "128"],
    ["Value of n", "lots", "`lots` is not a value", "4"],
    ["Length of y", "-1", "-1", "256"],
  ];
  for (const [name, wrong, words, right] of cases) {
    await field(page, name).fill(wrong);
    await page.keyboard.press("Tab");
    await shows(page.locator(".launch").getByRole("alert"), words);
    assert.deepEqual(await page.locator('[aria-invalid="true"]').evaluateAll((all) => all.map((it) => it.ariaLabel)), [
      name,
    ]);
    await field(page, name).fill(right);
    await page.keyboard.press("Tab");
    await page.getByRole("alert").waitFor({ state: "detached" });
  }
});
