// Splits the worker's wasm in two: the functions that the first output takes, and the rest. Which those are is found
// by compiling the first example with a copy that notes each function that runs.

import { execFileSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { runInThisContext } from "node:vm";

interface Instrumented {
  memory: WebAssembly.Memory;
  __write_profile: (address: number, size: number) => number;
}

const PAGE_BYTES = 65536;
const PROFILE_PAGES = 16;

/** As the page sends it. A browser test fails if this no longer covers what the page's first call takes. */
function firstCall(): unknown {
  const [source, launch] = ["ll", "json"].map((end) => readFileSync(`static/examples/saxpy.${end}`, "utf8"));
  const request = { source, language: "ll", passes: ["O2"], arch: "sm_80", launch, remarks: true, origins: true };
  const question = { target: "ptx", form: "Text", folds: false, counts: false, search: "", resources: false };
  const absent = (...keys: string[]): object => Object.fromEntries(keys.map((key) => [key, undefined]));
  return {
    Explore: [
      { ...request, ...absent("max_registers", "kernel") },
      { ...question, ...absent("stage", "function") },
    ],
  };
}

async function profileOf(glue: string, wasm: string): Promise<Uint8Array> {
  const [scope, answers] = [new EventTarget(), [] as unknown[]];
  const postMessage = (answer: unknown): number => answers.push(answer);
  Object.assign(globalThis, { addEventListener: scope.addEventListener.bind(scope), postMessage });
  const start: (from: object) => Promise<Instrumented> = runInThisContext(`${glue};wasm_bindgen`);
  const { memory, __write_profile } = await start({ module_or_path: readFileSync(wasm) });
  scope.dispatchEvent(new MessageEvent("message", { data: firstCall() }));
  if (!("Ok" in Object(answers[1]))) throw new Error("the worker did not compile the first example");
  const address = memory.grow(PROFILE_PAGES) * PAGE_BYTES;
  const size = __write_profile(address, PROFILE_PAGES * PAGE_BYTES);
  return new Uint8Array(memory.buffer, address, size);
}

export async function splitWorker(site: string): Promise<void> {
  const at = (name: string): string => join(site, name);
  const [whole, noting, profile] = [at("worker_bg.wasm"), at("noting.wasm"), at("profile")];
  execFileSync("wasm-split", ["--instrument", whole, "-o", noting]);
  await writeFile(profile, await profileOf(readFileSync(at("worker.js"), "utf8"), noting));
  const [first, rest] = [at("worker-first.wasm"), at("worker-rest.wasm")];
  execFileSync("wasm-split", [whole, `--profile=${profile}`, "-o1", first, "-o2", rest], {
    stdio: ["ignore", "ignore", "inherit"],
  });
  // Only now, or a function would take along what has been inlined into it.
  for (const part of [first, rest]) execFileSync("wasm-opt", ["-Os", part, "-o", part]);
  for (const file of [whole, noting, profile]) rmSync(file);
}
