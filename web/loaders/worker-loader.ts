// Starts a worker with the first part of its wasm. That has a stand-in for each other function, which fetches the
// rest and calls the real one. Only a worker may wait like that.

declare const self: DedicatedWorkerGlobalScope;
declare const wasm_bindgen: (from: { module_or_path: Promise<WebAssembly.Module> }) => Promise<unknown>;

type Callable = (...parameters: unknown[]) => unknown;

let first: WebAssembly.Exports;

/** The page does not count this time against the compiler. */
function loadRest(): void {
  self.postMessage({ loading: true });
  const request = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer" });
  request.open("GET", "worker-rest.wasm", false);
  request.send();
  new WebAssembly.Instance(new WebAssembly.Module(request.response), { primary: first });
  self.postMessage({ loading: false });
}

/** The rest puts its functions in the stand-ins' places in one of the tables. */
function standIn(place: number): Callable {
  return (...parameters) => {
    const tables = Object.values(first).filter((it) => it instanceof WebAssembly.Table);
    const entries = (): Callable[] => tables.filter((it) => place < it.length).map((it) => it.get(place));
    const before = entries();
    loadRest();
    const real = entries().find((entry, index) => typeof entry === "function" && entry !== before[index]);
    if (!real) throw new Error("the rest of the worker lacks a function");
    return real(...parameters);
  };
}

// wasm-bindgen has no way to take further imports.
const { instantiate } = WebAssembly;
const withStandIns = async (
  module: WebAssembly.Module,
  imports: WebAssembly.Imports,
): Promise<WebAssembly.Instance> => {
  const standIns = new Proxy({}, { get: (_, place) => standIn(Number(place)) });
  const instance = await instantiate(module, new Proxy(imports, { get: (own, name) => own[String(name)] ?? standIns }));
  first = instance.exports;
  return instance;
};
Object.assign(WebAssembly, { instantiate: withStandIns });

importScripts("worker.js");
wasm_bindgen({ module_or_path: WebAssembly.compileStreaming(fetch("worker-first.wasm")) }).catch(reportError);

export {};
