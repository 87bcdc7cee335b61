// Keeps one version of the site, whole. Each version has a folder and a cache of its own, so files never mix.

declare const self: ServiceWorkerGlobalScope;
/** From the build: the version's folder, and each file with its hash. */
declare const VERSION: string;
declare const FILES: Record<string, string>;

/** Several copies of the site may share a host. */
const PREFIX = `${self.registration.scope} `;
const CACHE = PREFIX + VERSION;

/** The hashes make this fail while a host has only some of the files, and the browser tries again later. */
async function store(): Promise<void> {
  const request = ([name, integrity]: [string, string]): Request =>
    new Request(name, { integrity, cache: name.startsWith(VERSION) ? "default" : "no-cache" });
  await (await caches.open(CACHE)).addAll(Object.entries(FILES).map(request));
}

/** The version before stays, for tabs that still run it. */
async function tidy(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  const sizes = await Promise.all(older.map(async (name) => (await (await caches.open(name)).keys()).length));
  const kept = older.filter((_, index) => sizes[index]).at(-1);
  await Promise.all(older.filter((name) => name !== kept).map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function answer(request: Request): Promise<Response> {
  const path = request.url.split(/[?#]/)[0]?.replace(/index\.html$/, "") ?? "";
  const stored = (await caches.match(path, { cacheName: CACHE })) ?? (await caches.match(path));
  return stored ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(store()));
self.addEventListener("activate", (event) => event.waitUntil(tidy()));
self.addEventListener("message", () => self.skipWaiting());
self.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
});

export {};
