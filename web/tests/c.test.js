import assert from "node:assert/strict";
import { test } from "node:test";
import { button, data, editor, pane, paste, shown, shows, start } from "./support.js";

const open = await start({ webgpu: true });

test("a student pastes a CUDA kernel, follows it down, runs it, and goes on in IR", async () => {
  const page = await open();
  await paste(page, data("kernels/reduce_tree/kernel.cu"));
  await shows(pane(page, "Source").getByRole("heading"), "CUDA");
  await shows(editor(page, "Source").locator(".tok-keyword"), "__global__");
  await shows(editor(page, "Output"), ".entry reduce_tree");

  await button(page, "front-end").click();
  await shows(editor(page, "IR after the pass"), "%threadIdx.x = call");
  await editor(page, "IR after the pass").getByText("%threadIdx.x").first().click();
  await shows(editor(page, "Source").locator(".linked"), "threadIdx.x");

  await button(page, "Run").click();
  assert.equal((await shown(page, "partial"))[0], (255 * 256) / 2);
  assert.equal(await page.evaluate(() => dispatches), 1);

  await button(page, "Edit this IR").click();
  await shows(pane(page, "Source").getByRole("heading"), "LLVM IR");
  await shows(editor(page, "Source"), "define ptx_kernel void @reduce_tree");
  await shows(page.getByRole("status"), "put aside");
});

test("a block comment is coloured to its end, even where its start is out of view", async () => {
  const page = await open();
  const filler = "   still the comment\n".repeat(400);
  await paste(page, `const char *s = "/*";\nint first; /* opens\n${filler}last line */ int main(void) { return 0; }`);
  const tokens = (kind) => editor(page, "Source").locator(`.tok-${kind}`);
  await shows(tokens("comment"), "last line */");
  await shows(tokens("keyword"), "return");
  await page.keyboard.press("ControlOrMeta+Home");
  await shows(tokens("comment"), "/* opens");
  assert.deepEqual(await tokens("typeName").allTextContents(), ["char", "int"]);
});

test("an error in C is underlined, and its fix is one click", async () => {
  const page = await open();
  await paste(page, "/* é */ __global__ void k(int *x) { x[threadIDx.x] = 1; }");
  await shows(page.getByRole("list", { name: "Errors" }), "did you mean `threadIdx`?");
  assert.equal(await page.locator(".cm-lintRange-error").textContent(), "threadIDx");
  await button(page, "Fix").click();
  await shows(editor(page, "Output"), "%tid.x");
});

test("each of OpenMP's steps is a stage, and a forgotten reduction is a race", async () => {
  const page = await open();
  await page.getByLabel("Examples").selectOption({ label: "Parallel sum (OpenMP source)" });
  await shows(editor(page, "Output"), "no kernel");
  assert.equal(await page.getByRole("list", { name: "Errors" }).getByRole("listitem").count(), 0);
  const ir = editor(page, "IR after the pass");
  await button(page, "openmp-outline").click();
  await shows(ir, "__kmpc_fork_call");
  await button(page, "openmp-collapse").click();
  await ir.filter({ hasNotText: "__kmpc_fork_call" }).waitFor();
  await button(page, "Run").click();
  await shows(page.locator("body"), "sum = 82650");
  await paste(page, (await editor(page, "Source").innerText()).replace("reduction(+ : sum)", ""));
  await button(page, "Run").click();
  await shows(page.locator("body"), /race.*`sum`/s);
});

test("scripts name the language", async () => {
  const page = await open();
  const source = "__global__ void k(int *x) { x[threadIdx.x] = 2 * threadIdx.x; }";
  const launch = { block: [3], args: [{ name: "x", type: "i32", len: 3 }] };
  const run = (request) => warpglass.run(request).then((result) => [...result.buffers.x]);
  assert.deepEqual(await page.evaluate(run, { source, language: "cu", launch, on: "amdgcn" }), [0, 2, 4]);
});
