// The page in Chromium: its download, its wasm beside the native command, and a keystroke beside LLVM.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { brotliCompressSync, constants } from "node:zlib";
import { editor, launch, paste, root, serve, shows, tab } from "../tests/support.js";

const RUNS = 15;
const COPIES = 4;
const folder = mkdtempSync(join(tmpdir(), "warpglass-"));
const command = join(root, "target/release/warpglass");
const kernels = join(root, "crates/warpglass/tests/kernels");
const names = readdirSync(kernels).filter((name) => !name.includes(".") && !name.startsWith("cl_"));
const sourceOf = (name) => readFileSync(join(kernels, name, "cuda.raw.ll"), "utf8");
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
const shell = (command) => execFileSync("sh", ["-c", command], { cwd: folder, maxBuffer: 1 << 28 });
const llvm = (tool) => shell(`command -v ${tool}-22 || command -v ${tool}`).toString().trim();

function timeOf(program, words, variables = {}) {
  const start = performance.now();
  execFileSync(program, words, { cwd: folder, env: { ...process.env, ...variables } });
  return performance.now() - start;
}

const [site, browser] = [await serve(), await launch({ webgpu: false })];

async function visit() {
  const options = { viewport: { width: 1440, height: 860 }, permissions: ["clipboard-write"], serviceWorkers: "block" };
  const page = await (await browser.newContext(options)).newPage();
  await page.goto(site.url);
  await shows(editor(page, "Output"), ".entry");
  return page;
}

async function download() {
  const [{ read }, asked, dist] = [site, new Set(), join(root, "dist")];
  site.read = (name) => asked.add(name) && read(name);
  await (await visit()).close();
  const files = readdirSync(dist, { recursive: true }).filter((name) => statSync(join(dist, name)).isFile());
  // As the `brotli` command has it.
  const params = { [constants.BROTLI_PARAM_LGWIN]: 24 };
  const sizes = files.map((name) => [name, brotliCompressSync(readFileSync(join(dist, name)), { params }).length]);
  const total = (all) => `${Math.round(all.reduce((sum, [, size]) => sum + size, 0) / 1000)} kB`;
  console.log(
    `With Brotli: ${total(sizes.filter(([name]) => asked.has(name)))} before the first output, ${total(sizes)} in all`,
  );
  for (const entry of sizes.filter(([, size]) => size > 50_000)) console.log(`  ${entry[0]}: ${total([entry])}`);
}

async function wasm() {
  const part = (name, copy) => {
    const own = new Set(
      Array.from(sourceOf(name).matchAll(/^(?:define.*?|)(@[\w.]+)(?:\(| = )/gm), (match) => match[1]),
    );
    const renamed = (word) => (own.has(word) && !word.startsWith("@llvm.") ? `${word}_${name}${copy}` : word);
    writeFileSync(
      join(folder, `part-${name}${copy}.ll`),
      sourceOf(name)
        .replaceAll(/@[\w.]+/g, renamed)
        .replaceAll(/^\$.*|,? comdat/gm, ""),
    );
  };
  for (let copy = 0; copy < COPIES; copy++) for (const name of names) part(name, copy);
  shell(`${llvm("llvm-link")} part-*.ll -S -o large.ll`);
  const [source, page] = [readFileSync(join(folder, "large.ll"), "utf8"), await visit()];
  const options = await page.evaluateHandle((text) => ({ source: text }), source);
  for (const target of ["ptx", "amdgcn"]) {
    const [native, alone, browsed] = [[], [], []];
    for (let run = 0; run < RUNS; run++) {
      const words = ["compile", "large.ll", "--target", target, "--remarks", "remarks.json", "-o", "out"];
      native.push(timeOf(command, words));
      alone.push(timeOf(command, words, { WARPGLASS_THREADS: "1" }));
      const time = async ([given, wanted]) => {
        const start = performance.now();
        await warpglass.compile({ ...given, target: wanted });
        return performance.now() - start;
      };
      browsed.push(await page.evaluate(time, [options, target]));
    }
    const [ours, lines] = [median(browsed), source.split("\n").length];
    const against = (times) => `${median(times).toFixed(0)} ms, ${(ours / median(times)).toFixed(2)}x`;
    console.log(
      `${lines} lines to ${target}: wasm ${ours.toFixed(0)} ms; native ${against(native)}; on one thread ${against(alone)}`,
    );
  }
  await page.close();
}

/** From each key's event until the output's text has changed. */
function watchKeys() {
  let pressed;
  Object.assign(window, { delays: [], longest: 0 });
  addEventListener("keydown", (event) => (pressed = event.timeStamp), { capture: true });
  new MutationObserver(() => {
    if (pressed) delays.push(performance.now() - pressed);
    pressed = undefined;
  }).observe(document.querySelector(".output .cm-content"), { subtree: true, childList: true, characterData: true });
  new PerformanceObserver((tasks) => {
    longest = Math.max(longest, ...tasks.getEntries().map((task) => task.duration));
  }).observe({ type: "longtask" });
}

/** Each key lengthens the name of the kernel of median size. */
async function keystrokes(target, title, machine) {
  const name = names.toSorted((a, b) => sourceOf(a).length - sourceOf(b).length)[names.length >> 1];
  const [lines, page] = [sourceOf(name).split("\n"), await visit()];
  const line = lines.findIndex((text) => text.includes("ptx_kernel"));
  await paste(page, lines.join("\n"));
  await tab(page, title).click();
  await shows(editor(page, "Output"), target === "ptx" ? name : "amdgcn");
  await editor(page, "Source").press("ControlOrMeta+Home");
  for (const key of [...Array(line).fill("ArrowDown"), ...Array(lines[line].indexOf("(")).fill("ArrowRight")]) {
    await page.keyboard.press(key);
  }
  await page.waitForTimeout(1000);
  await page.evaluate(watchKeys);
  await page.keyboard.type("x".repeat(2 * RUNS), { delay: 150 });
  const [delays, longest] = await page.evaluate(() => [delays, longest]);
  if (delays.length < RUNS) throw new Error(`only ${delays.length} keys changed the output`);
  const input = join(kernels, name, machine.file);
  const once = () =>
    timeOf(llvm("opt"), ["-O2", input, "-o", "o.bc"]) +
    timeOf(llvm("llc"), ["-O2", `-mcpu=${machine.cpu}`, "o.bc", "-o", "out"]);
  const [ours, theirs] = [median(delays), median(Array.from({ length: RUNS }, once))];
  console.log(
    `A key in ${name} (${lines.length} lines) to ${target}: ${ours.toFixed(1)} ms; opt and llc ${theirs.toFixed(1)} ms;`,
    `${(ours / theirs).toFixed(2)} of that. ${longest ? `The longest task took ${longest} ms` : "No task took 50 ms"}.`,
  );
  await page.close();
}

await download();
await wasm();
await keystrokes("ptx", "PTX", { file: "cuda.raw.ll", cpu: "sm_80" });
await keystrokes("amdgcn", "AMDGCN", { file: "hip.raw.ll", cpu: "gfx90a" });
await browser.close();
rmSync(folder, { recursive: true });
