// Serves the built site from a sub-path, and opens it in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";

export const root = join(import.meta.dirname, "../..");
export const data = (path) => readFileSync(join(root, "crates/warpglass/tests", path), "utf8");

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
  ".json": "application/json",
  ".svg": "image/svg+xml",
};
const QUIET = ["background-networking", "component-update", "sync", "quic"].map((name) => `--disable-${name}`);

/** `site.read` gives a file's bytes, and a test may replace it. */
export async function serve() {
  const site = { read: (name) => readFile(join(root, "dist", name)) };
  const server = createServer(async (request, response) => {
    const name = new URL(request.url, "http://localhost").pathname.replace(/^\/some\/course\//, "") || "index.html";
    const body = await site.read(name).catch(() => null);
    if (body === "unreachable") return request.socket.destroy();
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "text/plain" }).end(body);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  server.unref();
  return Object.assign(site, { url: `http://127.0.0.1:${server.address().port}/some/course/` });
}

export const program = (variable, name) =>
  process.env[variable] ??
  execFileSync("sh", ["-c", `command -v ${name}`])
    .toString()
    .trim();

export function launch({ webgpu }) {
  const gpu = webgpu ? ["--enable-unsafe-webgpu", "--use-webgpu-adapter=swiftshader"] : ["--disable-gpu"];
  return chromium.launch({
    executablePath: program("CHROMIUM", "chromium"),
    args: [...gpu, ...QUIET, "--no-first-run"],
  });
}

/**
 * Gives a function that opens the page as a new visitor, with Playwright's options for a context, or in the given
 * context. In every test it is a failure to throw, to break the content security policy, or to ask another host.
 */
export async function start({ webgpu }) {
  const [site, browser, errors] = [await serve(), await launch({ webgpu }), []];
  after(async () => {
    await browser.close();
    assert.deepEqual(errors, []);
  });
  const open = async (fragment = "", visitor = {}) => {
    const permissions = ["clipboard-read", "clipboard-write"];
    const usual = { viewport: { width: 1440, height: 860 }, permissions, serviceWorkers: "block" };
    const context = visitor.newPage ? visitor : await browser.newContext({ ...usual, ...visitor });
    const page = await context.newPage();
    page.setDefaultTimeout(30_000);
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (line) => /Content Security Policy/.test(line.text()) && errors.push(line.text()));
    page.on("request", (it) => /^https?:/.test(it.url()) && !it.url().startsWith(site.url) && errors.push(it.url()));
    await page.addInitScript(() => {
      const pass = globalThis.GPUComputePassEncoder?.prototype ?? {};
      const dispatch = pass.dispatchWorkgroups;
      globalThis.dispatches = 0;
      pass.dispatchWorkgroups = function (...counts) {
        globalThis.dispatches++;
        return dispatch.apply(this, counts);
      };
    });
    await page.goto(site.url + fragment);
    await page.waitForFunction(() => window.warpglass);
    return page;
  };
  return Object.assign(open, { site });
}

export const menu = (page, name) => page.getByRole("combobox", { name, exact: true });
export const field = (page, name) => page.getByLabel(name, { exact: true });
export const example = (page, label) => menu(page, "Examples").selectOption({ label });

/** The fragment of the link that Share gives. */
export async function shared(page) {
  await button(page, "Share").click();
  return new URL(await field(page, "Link").inputValue()).hash;
}

export const editor = (page, name) => page.getByRole("textbox", { name, exact: true });
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const pane = (page, name) => page.getByRole("region", { name: `${name} pane` });
export const tab = (scope, name) => scope.getByRole("tab", { name, exact: true });
export const shows = (locator, hasText) => locator.filter({ hasText }).first().waitFor();

export async function paste(page, text) {
  await editor(page, "Source").click();
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.press("ControlOrMeta+v");
}

/** The bytes of the file that a click saves. */
export async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFileSync(await download.path());
}

export const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

/** The numbers that the results show for a buffer. */
export async function shown(page, name) {
  const cells = page.getByRole("region", { name: `Buffer ${name}`, exact: true }).getByRole("listitem");
  await cells.first().waitFor();
  return (await cells.allTextContents()).map(Number);
}
