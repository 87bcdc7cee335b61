import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { button, editor, menu, paste, shows, start, tab } from "./support.js";

const open = await start({ webgpu: false });
const { read } = open.site;
const oldPage = (await read("index.html")).toString();
const [version] = oldPage.match(/v-[0-9a-f]+/);
const hash = (text) => createHash("sha256").update(text).digest("base64");

async function visit() {
  open.site.read = read;
  const page = await open("", { serviceWorkers: "allow" });
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  return page;
}

/** The same site as another version, on a host that no longer has the old one. */
async function newer(name) {
  const page = oldPage.replaceAll(version, "v-new");
  if (name === "index.html") return page;
  if (name.startsWith(version)) return null;
  if (name !== "service-worker.js") return read(name.replace("v-new", version));
  return (await read(name)).toString().replaceAll(version, "v-new").replace(hash(oldPage), hash(page));
}

const folder = (page) => page.evaluate(() => WarpglassEditor.asset("").match(/v-\w+/)[0]);

test("after one visit everything works with no network, and the site can be installed", async () => {
  const page = await visit();
  const session = await page.context().newCDPSession(page);
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
    [],
  );
  assert.deepEqual((await session.send("Page.getAppManifest")).errors, []);
  open.site.read = async () => "unreachable";
  await page.reload();
  await shows(editor(page, "Output"), ".entry");
  await menu(page, "Lessons").selectOption("races");
  await button(page, "Run a kernel that races").click();
  await shows(page.getByRole("list", { name: "Findings" }), "race");
});

test("an update is taken whole or not at all, keeps the work, and leaves an open tab working", async () => {
  const page = await visit();
  const other = await open("", page.context());
  await paste(page, "__global__ void unsaved_idea() {}");
  const update = () =>
    page.evaluate(async () => {
      const { installing } = await (await navigator.serviceWorker.getRegistration()).update();
      return new Promise((done) => installing.addEventListener("statechange", () => done(installing.state)));
    });
  open.site.read = async (name) => (name === "index.html" ? oldPage : newer(name));
  assert.equal(await update(), "redundant");
  open.site.read = newer;
  assert.equal(await update(), "installed");
  assert.equal(await folder(page), version);
  await button(page, "Reload").waitFor();
  await Promise.all([page.waitForEvent("load"), button(page, "Reload").click()]);
  await shows(editor(page, "Output"), "unsaved_idea");
  assert.equal(await folder(page), "v-new");
  await tab(other, "AMDGCN").click();
  await shows(editor(other, "Output"), "amdgcn");
  assert.equal(await folder(other), version);
});

test("the content security policy stops inline scripts and other hosts", async () => {
  open.site.read = read;
  // This page is not watched for violations.
  const page = await (await open()).context().newPage();
  await page.goto(open.site.url);
  const violated = await page.evaluate(async () => {
    const next = () =>
      new Promise((done) => addEventListener("securitypolicyviolation", (it) => done(it.effectiveDirective)));
    document.head.append(Object.assign(document.createElement("script"), { text: "window.ran = true" }));
    const first = await next();
    fetch(location.href.replace("127.0.0.1", "localhost")).catch(() => {});
    return [first, await next(), window.ran];
  });
  assert.deepEqual(violated, ["script-src-elem", "connect-src", undefined]);
});

test("the first output needs only the first part of the compiler, and a slow rest is waited for", async () => {
  let release;
  const held = new Promise((done) => (release = done));
  open.site.read = (name) => (name.endsWith("rest.wasm") ? held.then(() => read(name)) : read(name));
  const page = await open();
  await shows(editor(page, "Output"), ".entry");
  await page.clock.install();
  await Promise.all([
    page.context().waitForEvent("request", (it) => it.url().endsWith("rest.wasm")),
    tab(page, "AMDGCN").click(),
  ]);
  await page.clock.runFor(60_000);
  release();
  await shows(editor(page, "Output"), "amdgcn");
  assert.equal(await page.getByRole("alert").count(), 0);
});
