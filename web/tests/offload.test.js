import assert from "node:assert/strict";
import { test } from "node:test";
import { button, shown, shows, start } from "./support.js";

const open = await start({ webgpu: true });
const page = await open();

const floats = (name, count) => ({ name, type: "f32", data: Array.from({ length: count }, (_, at) => (at * 5) % 8) });
const integers = (...values) => values.map((value) => ({ type: "i32", value }));

/** Runs on WebGPU with the pass, compares with the IR engine without it, and gives the dispatches. */
async function dispatchesOf(source, args) {
  const options = { source, language: "c", launch: { function: "f", args } };
  const [wanted, got, dispatches] = await page.evaluate(async (given) => {
    const before = globalThis.dispatches;
    const offloaded = await warpglass.run({ ...given, on: "webgpu", passes: "gpu-offload" });
    return [await warpglass.run(given), offloaded, globalThis.dispatches - before];
  }, options);
  assert.deepEqual(got.findings, []);
  assert.deepEqual(got.buffers, wanted.buffers);
  assert.equal(got.launches, dispatches);
  return dispatches;
}

test("a matrix product is offloaded to WebGPU", async () => {
  const source = `void f(int n, int m, int p, float c[n][m], float a[n][p], float b[p][m]) {
    for (int i = 0; i < n; i++)
      for (int j = 0; j < m; j++) {
        c[i][j] *= 0.5f;
        for (int k = 0; k < p; k++) c[i][j] += a[i][k] * b[k][j];
      }
  }`;
  const args = [...integers(37, 35, 41), floats("c", 37 * 35), floats("a", 37 * 41), floats("b", 41 * 35)];
  assert.equal(await dispatchesOf(source, args), 1);
});

test("a Jacobi iteration launches twice for each step", async () => {
  const sweep = (to, from) => `for (int i = 1; i < n - 1; i++) for (int j = 1; j < m - 1; j++)
    ${to}[i][j] = 0.25f * (${from}[i - 1][j] + ${from}[i + 1][j] + ${from}[i][j - 1] + ${from}[i][j + 1]);`;
  const source = `void f(int steps, int n, int m, float a[n][m], float b[n][m]) {
    for (int t = 0; t < steps; t++) { ${sweep("b", "a")} ${sweep("a", "b")} }
  }`;
  assert.equal(await dispatchesOf(source, [...integers(3, 21, 37), floats("a", 777), floats("b", 777)]), 6);
});

test("a loop stays on the host just when its arrays overlap", async () => {
  const source = "void f(int n, const float *x, float *y) { for (int i = 0; i < n; i++) y[i] = x[i] + i; }";
  const first = [...integers(150), floats("x", 151)];
  assert.equal(await dispatchesOf(source, [...first, { name: "y", alias: "x", offset: 1 }]), 0);
  assert.equal(await dispatchesOf(source, [...first, floats("y", 151)]), 1);
});

test("a 64-bit sum and a skewed nest run on WebGPU", async () => {
  const source = `void f(int n, int a[n][n], long *sum) {
    for (int i = 1; i < n; i++) for (int j = 1; j < n; j++) a[i][j] += a[i - 1][j] ^ a[i][j - 1];
    for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) *sum += (long)a[i][j] << 28;
  }`;
  const args = [...integers(9), { ...floats("a", 81), type: "i32" }, { name: "sum", type: "i64", data: [1] }];
  assert.equal(await dispatchesOf(source, args), 16);
});

test("the example shows its iteration space, its remarks and its timeline", async () => {
  const visitor = await open();
  await visitor.getByRole("combobox", { name: "Examples" }).selectOption({ label: "Wavefront, offloaded (C)" });
  await shows(visitor.getByRole("list", { name: "Remarks" }), "the nest is skewed");
  const drawings = visitor.getByRole("list", { name: "Iteration spaces" }).getByRole("img");
  const rows = (drawing) =>
    drawing.locator("circle").evaluateAll((all) => new Set(all.map((it) => it.cy.baseVal.value)).size);
  assert.deepEqual([await rows(drawings.first()), await rows(drawings.last())], [4, 7]);
  await button(visitor, "Run").first().click();
  assert.ok((await shown(visitor, "best")).length > 0);
  await shows(visitor.locator(".timeline"), "wavefront_kernel0");
});
