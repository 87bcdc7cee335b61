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

/** `onUpdate` hears when another version has been stored whole, which a reload then starts. */
export async function keepOffline(onUpdate: () => void): Promise<void> {
  // There is none without HTTPS, and in some private windows.
  const workers: ServiceWorkerContainer | undefined = navigator.serviceWorker;
  const look = async (): Promise<void> => {
    const latest = await fetch("./").then(
      (response) => response.text(),
      () => undefined,
    );
    if (latest?.includes(folder.split("/").slice(-2).join("/")) === false) onUpdate();
  };
  const watch = (worker: ServiceWorker | null | undefined): void =>
    worker?.addEventListener("statechange", () => worker.state === "installed" && look());
  const registration = await workers?.register("service-worker.js").catch(() => undefined);
  watch(registration?.installing);
  registration?.addEventListener("updatefound", () => watch(registration.installing));
  if (workers?.controller) await look();
}

export function reveal(element: Element): void {
  // In a frame, this would scroll the page around it too.
  if (window.parent === window) element.scrollIntoView({ block: "nearest" });
}

export async function startPage(): Promise<void> {
  const page: { default: () => Promise<unknown> } = await import(asset("page.js"));
  await page.default();
}
