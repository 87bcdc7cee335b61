// This version's files, and the service worker that keeps them for use offline.

/** All files of one version lie in one folder, which is named for their contents. */
const folder = (document.currentScript as HTMLScriptElement).src;

export function asset(name: string): string {
  return new URL(name, folder).href;
}

export async function fetchAsset(name: string): Promise<string | undefined> {
  const response = await fetch(asset(name)).catch(() => undefined);
  return response?.ok ? response.text().catch(() => undefined) : undefined;
}

let registration: ServiceWorkerRegistration | undefined;

/** `onUpdate` hears when another version has been stored whole. */
export async function keepOffline(onUpdate: () => void): Promise<void> {
  // There is none without HTTPS, and in some private windows.
  registration = await navigator.serviceWorker?.register("service-worker.js").catch(() => undefined);
  const watch = (worker: ServiceWorker | null | undefined): void => {
    const look = (): void => {
      if (worker?.state === "installed" && navigator.serviceWorker.controller) onUpdate();
    };
    worker?.addEventListener("statechange", look);
    look();
  };
  watch(registration?.waiting ?? registration?.installing);
  registration?.addEventListener("updatefound", () => watch(registration?.installing));
}

export function takeUpdate(): void {
  const waiting = registration?.waiting;
  // Another tab may have taken it already.
  if (!waiting) location.reload();
  waiting?.addEventListener("statechange", () => waiting.state === "activated" && location.reload());
  waiting?.postMessage("take over");
}

export function reveal(element: Element): void {
  // In a frame, this would scroll the page around it too.
  if (window.parent === window) element.scrollIntoView({ block: "nearest" });
}

export async function startPage(): Promise<void> {
  const page: { default: () => Promise<unknown> } = await import(asset("page.js"));
  await page.default();
}
