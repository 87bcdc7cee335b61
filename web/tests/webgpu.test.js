import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { button, data, editor, paste, root, shown, shows, start } from "./support.js";

const open = await start({ webgpu: true });
const scripted = await open();
const run = (options) => scripted.evaluate((given) => warpglass.run({ on: "webgpu", ...given }), options);

for (const file of readdirSync(join(root, "crates/warpglass/tests/spirv"))) {
  test(`${file} does on WebGPU what it does on the IR engine`, async () => {
    const source = data(`spirv/${file}`);
    const [launch, refused] = [/^; launch: (.*)/m, /^; not on WebGPU: line (\d+)/m].map(
      (key) => source.match(key)?.[1],
    );
    if (refused) return assert.rejects(run({ source, launch }), new RegExp(`input:${refused}:\\d+: error: on WebGPU`));
    // What a launch that traps leaves in its buffers is open.
    const outcome = ({ findings, buffers }) => (findings.length ? findings.map((it) => [it.kind, it.line]) : buffers);
    const wanted = outcome(await run({ source, launch, on: "ir" }));
    for (const passes of ["O0", "O2"]) assert.deepEqual(outcome(await run({ source, launch, passes })), wanted);
  });
}

test("a launch may use all that the adapter has, and is told when it needs more", async () => {
  const most = await scripted.evaluate(
    async () => (await navigator.gpu.requestAdapter()).limits.maxComputeWorkgroupStorageSize,
  );
  assert.ok(most > 16384, "the adapter has more than a device gets by default");
  const source = data("spirv/dynamic_shared.ll");
  const launch = { block: 64, shared_bytes: most, args: [{ name: "out", type: "u32", len: 64 }] };
  const { buffers, gpu_milliseconds } = await run({ source, launch });
  assert.equal(buffers.out[0], 0x6f4a2500);
  assert.equal(typeof gpu_milliseconds, "number");
  await assert.rejects(
    run({ source, launch: { ...launch, shared_bytes: most + 16 } }),
    new RegExp(`needs ${most + 16} bytes of shared memory, but this device's WebGPU allows ${most}`),
  );
  await assert.rejects(run({ source, launch: { ...launch, grid: 70000 } }), /needs 70000 blocks along a side/);
});

test("branches nest as deeply as the browser takes, and one more is an error at its line", async () => {
  const nest = (depth) => {
    const levels = Array.from({ length: depth }, (_, level) => level);
    const count = "atomicrmw fadd ptr %out, float 1.0 monotonic";
    const test = (level) =>
      `%c${level} = icmp ugt i32 %n, ${level} br i1 %c${level}, label %in${level}, label %out${level}`;
    const opening = levels.map((level) => `${test(level)} in${level}:`);
    const closing = levels.reverse().map((level) => `br label %out${level} out${level}: ${count}`);
    return ["define ptx_kernel void @k(i32 %n, ptr %out) {", ...opening, count, ...closing, "ret void }"].join("\n");
  };
  const args = [
    { type: "i32", value: 99 },
    { name: "out", type: "f32", len: 1 },
  ];
  // The innermost addition is a loop.
  assert.deepEqual((await run({ source: nest(59), launch: { args } })).buffers.out, [60]);
  await assert.rejects(
    run({ source: nest(61), launch: { args } }),
    /input:62:\d+: error: on WebGPU control flow nests/,
  );
});

/** Each of these spoils one run, as a driver might. They run in the page. */
const MISHAPS = {
  "WebGPU could not run this: Error while parsing WGSL": () => {
    const create = GPUDevice.prototype.createShaderModule;
    GPUDevice.prototype.createShaderModule = function ({ code }) {
      GPUDevice.prototype.createShaderModule = create;
      return create.call(this, { code: `${code} }` });
    };
  },
  "The GPU device was lost": () => {
    const map = GPUBuffer.prototype.mapAsync;
    const lost = Object.getOwnPropertyDescriptor(GPUDevice.prototype, "lost");
    const get = () => {
      Object.defineProperty(GPUDevice.prototype, "lost", lost);
      return Promise.resolve({ reason: "unknown", message: "" });
    };
    Object.defineProperty(GPUDevice.prototype, "lost", { ...lost, get });
    GPUBuffer.prototype.mapAsync = () => {
      GPUBuffer.prototype.mapAsync = map;
      return Promise.reject(new DOMException("", "AbortError"));
    };
  },
};

for (const [message, mishap] of Object.entries(MISHAPS)) {
  test(`after "${message}" the next run works`, async () => {
    const page = await open();
    await page.evaluate(mishap);
    await button(page, "Run").click();
    await shows(page.getByRole("alert"), message);
    await button(page, "Run").click();
    assert.deepEqual((await shown(page, "y")).slice(0, 3), [1, 3.5, 6]);
    await shows(page.getByRole("status"), /on WebGPU in (\d+\.\d+ ms|less time)/);
  });
}

test("a fence between blocks is an error for WGSL alone", async () => {
  const page = await open();
  await paste(page, data("spirv/fences.ll"));
  await page.getByRole("tab", { name: "WGSL" }).click();
  await shows(page.getByRole("list", { name: "Errors" }), /Line 10.*on WebGPU, a fence/is);
  for (const [name, text] of Object.entries({ "SPIR-V": "OpEntryPoint", PTX: ".entry fences" })) {
    await page.getByRole("tab", { name }).click();
    await shows(editor(page, "Output"), text);
    assert.equal(await page.getByRole("list", { name: "Errors" }).getByRole("listitem").count(), 0);
  }
});

test("the form makes one argument point into another", async () => {
  const page = await open();
  await button(page, "Launch").click();
  await page.getByLabel("Contents of y").selectOption("alias");
  await button(page, "Run").click();
  assert.deepEqual((await shown(page, "x")).slice(0, 3), [0, 3.5, 7]);
});
