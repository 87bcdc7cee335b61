import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { data, root, start } from "./support.js";

const page = await (await start({ webgpu: true }))();
const call = (method, options) => page.evaluate(([name, given]) => warpglass[name](given), [method, options]);
const execute = (program, args, input) =>
  execFileSync(program, args, { cwd: root, input, maxBuffer: 2 ** 30 }).toString();

// Built together, these share what `cargo test` has compiled. Alone, the command would get other features.
const built = execute("cargo", "build -q -p warpglass --bins --examples --message-format=json".split(" "));
const programs = built
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line))
  .filter((it) => it.executable);
const ours = (name, ...rest) => execute(programs.find(({ target }) => target.name === name).executable, ...rest);

const kernels = join(root, "crates/warpglass/tests/kernels");
const regions = join(root, "crates/warpglass/tests/openmp");

async function check(folder, file, launchFile, options = {}) {
  const [source, launch, text] = [file, launchFile, "expected.json"].map((name) => data(`${folder}/${name}`));
  // Integers that a double cannot hold are compared as text.
  const { buffers, abs, rel } = JSON.parse(text.replace(/(?<=[[,])-?\d{16,}(?=[,\]])/g, '"$&"'));
  const floats = JSON.parse(launch).args.filter(({ type }) => type.startsWith("f"));
  const result = await call("run", { source, launch, on: "webgpu", ...options });
  for (const [name, wanted] of Object.entries(buffers)) {
    const isFloat = floats.some((argument) => argument.name === name);
    const agrees = (got, want) =>
      isFloat ? Math.abs(Math.fround(got) - Math.fround(want)) <= abs + rel * Math.abs(want) : `${got}` === `${want}`;
    assert.equal(result.buffers[name].length, wanted.length);
    const wrong = wanted.findIndex((want, index) => !agrees(result.buffers[name][index], want));
    assert.equal(wrong, -1, `${file}: ${name}[${wrong}] is ${result.buffers[name][wrong]}, not ${wanted[wrong]}`);
  }
  return result;
}

for (const region of readdirSync(regions).filter((name) => existsSync(join(regions, name, "launch.json")))) {
  test(`the target region ${region} gives the expected buffers on WebGPU`, async () => {
    for (const passes of ["O0", "O2"]) {
      await check(`openmp/${region}`, "device.nvptx.ll", "device.launch.json", { passes });
      const { warnings } = await check(`openmp/${region}`, "program.c", "launch.json", { passes, language: "c" });
      assert.deepEqual(warnings, [], "no launch is left to the simulator");
    }
  });
}

for (const kernel of readdirSync(kernels).filter((name) => existsSync(join(kernels, name, "launch.json")))) {
  test(`${kernel} gives the expected buffers on WebGPU`, async () => {
    const files = ["cuda.raw.ll", "hip.O2.ll", "cuda.O2.ll", "opencl.O2.ll"];
    for (const file of files.filter((name) => existsSync(join(kernels, kernel, name))).slice(0, 2)) {
      await check(`kernels/${kernel}`, file, "launch.json");
    }
  });
}

test("generated kernels agree between WebGPU and the IR engine", async () => {
  const lines = ours("generate", ["0", process.env.WARPGLASS_SEEDS ?? "30"])
    .trim()
    .split("\n");
  for (const { seed, source, launch } of lines.map((line) => JSON.parse(line))) {
    const wanted = await call("run", { source, launch, on: "ir" });
    const running = call("run", { source, launch, on: "webgpu", passes: seed % 4 ? "O2" : "O0" });
    const got = await running.catch((error) => assert.fail(`seed ${seed}: ${error.message}`));
    assert.ok(isDeepStrictEqual(got.buffers, wanted.buffers), `seed ${seed} differs`);
  }
});

test("compile gives the same bytes as the command", async () => {
  const source = data("kernels/histogram/hip.raw.ll");
  for (const target of ["ptx", "amdgcn", "spirv", "wgsl"]) {
    const { text, diagnostics, remarks } = await call("compile", { source, language: "ll", target });
    assert.equal(text, ours("warpglass", ["compile", "-", "--target", target], source));
    assert.deepEqual(diagnostics, []);
    assert.ok(remarks.some(({ pass, kind, line }) => pass === "inline" && kind === "applied" && line > 0));
  }
});

test("a launch may be an object, and 64 bits come back whole", async () => {
  const source = "define ptx_kernel void @k(i64 %x, ptr %out, ptr %same) {\n store i64 %x, ptr %out\n ret void\n}";
  const args = [
    { name: "x", type: "u64", value: 2n ** 64n - 3n },
    { name: "out", type: "u64", len: 1 },
    { name: "same", type: "f32", data: [Number.NaN, 0.5] },
  ];
  for (const on of ["webgpu", "ir", "ptx", "amdgcn"]) {
    const { buffers, launches, findings } = await call("run", { source, launch: { args }, on });
    assert.deepEqual([buffers, launches, findings], [{ out: [2n ** 64n - 3n], same: ["nan", 0.5] }, 1, []]);
  }
});

test("errors reject with the diagnostic's text", async () => {
  await assert.rejects(call("compile", { source: "\ndefine oops" }), /input:2:8: error: expected a type/);
  await assert.rejects(call("compile", { source: '@"é😀\ud800" = oops' }), /input:1:10: error/);
  await assert.rejects(call("compile", { source: 7 }), /`source` must be a string/);
  await assert.rejects(call("compile", { source: "", target: "x86" }), /`target` cannot be `x86`/);
  await assert.rejects(call("run", {}), /`source` is missing/);
});
