// Splits the worker's wasm in two: the functions that the first output takes, with their data, and the rest. Which
// those are is found by compiling the first example with a copy that notes each function that runs.

import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runInThisContext } from "node:vm";
import { lateData } from "./late-data";
import { trapOnPanics } from "./panics";
import { functionsOf, readWasm, type Section, type Segment, segmentsOf, withData, writeWasm } from "./wasm";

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
  const hasKernel = answers[1] instanceof Uint8Array && Buffer.from(answers[1]).includes(".entry");
  if (!hasKernel) throw new Error("the worker did not compile the first example");
  const address = memory.grow(PROFILE_PAGES) * PAGE_BYTES;
  const size = __write_profile(address, PROFILE_PAGES * PAGE_BYTES);
  return new Uint8Array(memory.buffer, address, size);
}

/** The linker's own output, which still has its relocations. */
function linkedWorker(): Section[] {
  const metadata = execFileSync("cargo", ["metadata", "--format-version=1", "--no-deps"], { encoding: "utf8" });
  return readWasm(join(JSON.parse(metadata).target_directory, "wasm32-unknown-unknown/page/worker.wasm"));
}

function moveLateData(firstFile: string, restFile: string, late: Set<string>): void {
  const [first, rest] = [readWasm(firstFile), readWasm(restFile)];
  const [early, moved] = [segmentsOf(first), []] as [Segment[], Pick<Segment, "address" | "bytes">[]];
  for (const [start, end] of lateData(linkedWorker(), late)) {
    for (const { address, bytes } of early) {
      const part = bytes.subarray(Math.max(start - address, 0), Math.max(end - address, 0));
      if (part.some(Boolean)) moved.push({ address: Math.max(start, address), bytes: Buffer.from(part) });
      part.fill(0);
    }
  }
  writeWasm(firstFile, withData(first, early));
  writeWasm(restFile, withData(rest, moved));
}

export async function splitWorker(site: string): Promise<void> {
  const at = (name: string): string => join(site, name);
  const [whole, noting, profile] = [at("worker_bg.wasm"), at("noting.wasm"), at("profile")];
  trapOnPanics(whole);
  execFileSync("wasm-split", ["--instrument", whole, "-o", noting]);
  writeFileSync(profile, await profileOf(readFileSync(at("worker.js"), "utf8"), noting));
  const [first, rest] = [at("worker-first.wasm"), at("worker-rest.wasm")];
  const split = (...options: string[]): unknown =>
    execFileSync("wasm-split", [whole, ...options, `--profile=${profile}`, "-o1", first, "-o2", rest], {
      stdio: ["ignore", "ignore", "inherit"],
    });
  // Keeping the functions' names makes the exports' long too, so that is done only to read them.
  split("-g");
  const late = new Set(functionsOf(readWasm(rest)).map(({ name }) => name));
  split();
  moveLateData(first, rest, late);
  // Only now, or a function would take along what has been inlined into it.
  for (const part of [first, rest]) execFileSync("wasm-opt", ["-Os", part, "-o", part]);
  for (const file of [whole, noting, profile]) rmSync(file);
}
