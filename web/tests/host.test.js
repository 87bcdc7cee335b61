import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { button, data, paste, root, shows, start } from "./support.js";

const open = await start({ webgpu: true });
const scripted = await open();

for (const file of readdirSync(join(root, "crates/warpglass/tests/host/programs"))) {
  test(`${file} prints what it should with its launches on WebGPU`, async () => {
    const source = data(`host/programs/${file}`);
    const options = { source, language: file.endsWith(".c") ? "c" : "cuda", passes: "O2", on: "webgpu" };
    const { stdout, findings, launches, warnings, dispatched } = await scripted.evaluate(async (given) => {
      const before = globalThis.dispatches;
      return { ...(await warpglass.run(given)), dispatched: globalThis.dispatches - before };
    }, options);
    assert.equal(stdout, Array.from(source.matchAll(/^\/\/ prints: (.*\n)/gm), (match) => match[1]).join(""));
    assert.deepEqual(findings, []);
    const standIns = warnings.filter((warning) => warning.rule === "stand-in").length;
    const wanted = Number(source.match(/^\/\/ stand-ins: (\d+)/m)?.[1] ?? 0);
    assert.deepEqual([dispatched, standIns], [launches - wanted, wanted]);
  });
}

test("Run calls main, and shows its output, its copies and its launches", async () => {
  const page = await open();
  await paste(page, data("host/programs/bitonic_sort.cu"));
  await button(page, "Run").click();
  await shows(page.getByRole("log", { name: "What the program printed" }), "36 steps, 0 wrong");
  await shows(page.getByRole("status"), "Ran 36 launches of up to 256 threads on WebGPU");
  const events = await page.getByRole("list", { name: "Copies and launches" }).getByRole("listitem").allTextContents();
  assert.equal(events.length, 38);
  assert.match(events[0], /1024 bytes from `keys` on the host to `d_keys` on the device/);
  assert.match(events[1], /`step` with a grid of 4 and blocks of 64/);
});

test("a function without main gets a launch, and its race is shown", async () => {
  const page = await open();
  const loop = "#pragma omp parallel for\nfor (int i = 0; i < n; i++) sum += x[i];";
  await paste(page, `#include <omp.h>\nvoid total(int n, float *x) {\nfloat sum = 0;\n${loop}\nx[0] = sum;\n}`);
  await button(page, "Run").click();
  await shows(page.getByRole("list", { name: "Findings" }), "`sum` without synchronising");
});
