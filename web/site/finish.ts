// The last step of a build. It moves what Trunk has made into a folder that is named for its contents, so that no
// cache can mix two versions, and writes the service worker for those files.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type BuildOptions, buildSync, transformSync } from "esbuild";
import { trapOnPanics } from "./panics";
import { splitWorker } from "./split";

const site = process.env.TRUNK_STAGING_DIR ?? "dist";
/** These keep their addresses from version to version. */
const AT_ROOT = ["index.html", "manifest.json", "icon.svg", "warpglass.d.ts"];

function bundle(entry: string, name: string, options: BuildOptions): void {
  buildSync({
    entryPoints: [entry],
    outfile: join(site, name),
    bundle: true,
    minify: true,
    format: "iife",
    ...options,
  });
}

function files(): string[] {
  const all = readdirSync(site, { recursive: true, encoding: "utf8" });
  return all.filter((name) => statSync(join(site, name)).isFile()).sort();
}

function integrity(name: string): string {
  return `sha256-${createHash("sha256")
    .update(readFileSync(join(site, name)))
    .digest("base64")}`;
}

function publish(): void {
  const pageWasm = join(site, "page_bg.wasm");
  trapOnPanics(pageWasm);
  execFileSync("wasm-opt", ["-Oz", pageWasm, "-o", pageWasm]);
  bundle("web/editor/index.ts", "editor.js", { globalName: "WarpglassEditor" });
  for (const glue of [join(site, "page.js"), join(site, "worker.js")]) {
    writeFileSync(glue, transformSync(readFileSync(glue), { minify: true }).code);
  }
  bundle("web/loaders/worker-loader.ts", "worker-loader.js", {});
  const digest = createHash("sha256").update(
    files()
      .map((name) => name + integrity(name))
      .join(),
  );
  const version = `v-${digest.digest("hex").slice(0, 12)}`;
  const moved = readdirSync(site).filter((name) => !AT_ROOT.includes(name));
  mkdirSync(join(site, version));
  for (const name of moved) renameSync(join(site, name), join(site, version, name));

  const page = readFileSync(join(site, "index.html"), "utf8")
    .replace(/<link data-trunk.*>/, "")
    .replace(/(href|src)="(?:\.\/)?([^"]+)"/g, (whole: string, key: string, name: string) =>
      moved.includes(name) ? `${key}="${version}/${name}"` : whole,
    );
  writeFileSync(join(site, "index.html"), page);

  const hashes = Object.fromEntries(files().map((name) => [name === "index.html" ? "./" : name, integrity(name)]));
  bundle("web/loaders/service-worker.ts", "service-worker.js", {
    define: { VERSION: JSON.stringify(version), FILES: JSON.stringify(hashes) },
  });
}

void splitWorker(site).then(publish);
