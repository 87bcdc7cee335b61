import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { root, start } from "./support.js";

const open = await start({ webgpu: false });

test("what window.warpglass takes and gives has the declared types", async (context) => {
  const source = `#include <missing.h>
    __global__ void k(float *p) { *p = threadIdx.x; }
    void f(float *p) { k<<<1, 64>>>(p); }`;
  const options = { source, language: "cu" };
  const launch = { function: "f", args: [{ name: "p", type: "f32", len: 1, fill: "inf" }] };
  const calls = [
    { ...options, target: "wgsl" },
    { ...options, launch, on: "ptx" },
  ];
  const page = await open();
  const [compiled, result] = await page.evaluate(
    ([a, b]) => Promise.all([warpglass.compile(a), warpglass.run(b)]),
    calls,
  );
  const lists = [compiled.diagnostics, compiled.remarks, result.findings, result.events, result.lines];
  assert.ok(lists.every((list) => list.length > 0));

  const folder = mkdtempSync(join(tmpdir(), "warpglass-"));
  context.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "warpglass.d.ts"), await open.site.read("warpglass.d.ts"));
  writeFileSync(
    join(folder, "use.ts"),
    `import "./warpglass";
     let compiled = await window.warpglass.compile(${JSON.stringify(calls[0])});
     let result = await warpglass.run(${JSON.stringify(calls[1])});
     compiled = ${JSON.stringify(compiled)};
     result = ${JSON.stringify(result)};`,
  );
  const checked = spawnSync(join(root, "node_modules/.bin/tsc"), ["--strict", "--noEmit", "use.ts"], { cwd: folder });
  assert.deepEqual([checked.stdout.toString(), checked.status], ["", 0]);
});
