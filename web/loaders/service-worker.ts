// Keeps one version of the site, whole. Each version has a folder and a cache of its own, so files never mix.

declare const self: ServiceWorkerGlobalScope;
/** From the build: the version's folder, and each file with its hash. */
declare const VERSION: string;
declare const FILES: Record<string, string>;

/** Several copies of the site may share a host. */
const PREFIX = `${self.registration.scope} `;

/** The caches that are complete, with the latest first. */
async function versions(): Promise<string[]> {
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX)).reverse();
  const pages = await Promise.all(names.map((cacheName) => caches.match("./", { cacheName })));
  return names.filter((_, index) => pages[index]);
}

/** The hashes make this fail while a host has only some of the files, and the browser tries again later. */
async function store(): Promise<void> {
  const request = ([name, integrity]: [string, string]): Request =>
    new Request(name, { integrity, cache: name.startsWith(VERSION) ? "default" : "no-cache" });
  const name = `${PREFIX}${VERSION} ${Date.now()}`;
  await (await caches.open(name)).addAll(Object.entries(FILES).map(request));
  // The version before stays, for tabs that still run it.
  const kept = (await versions()).slice(0, 2);
  const others = (await caches.keys()).filter((other) => other.startsWith(PREFIX) && !kept.includes(other));
  await Promise.all(others.map((other) => caches.delete(other)));
}

/** A reload gets the latest version, so a new service worker need not take over, which can hang a load under way. */
async function answer(request: Request): Promise<Response> {
  const path = request.url.split(/[?#]/)[0]?.replace(/index\.html$/, "") ?? "";
  for (const cacheName of await versions()) {
    const stored = await caches.match(path, { cacheName });
    if (stored) return stored;
  }
  return fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(store()));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
});

export {};
