// Opening files by picker or drop, and saving them.

/** Gets the text, or else what is wrong, as the end of a sentence about the file. */
type OnFile = (name: string, text: string | undefined, problem: string | undefined) => void;

/** Twice the compiler's limit, since UTF-16 takes twice the room. */
const MOST_BYTES = 32 << 20;

function encodingOf([first, second]: Uint8Array): string {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  return first === 0xfe && second === 0xff ? "utf-16be" : "utf-8";
}

async function read(file: File, onFile: OnFile): Promise<void> {
  if (file.size > MOST_BYTES) return onFile(file.name, undefined, "is too large: a source has up to 16 MiB");
  let text: string;
  try {
    const bytes = new Uint8Array(await file.arrayBuffer());
    const isBitcode = [0x42, 0x43, 0xc0, 0xde].every((byte, at) => bytes[at] === byte);
    if (isBitcode) return onFile(file.name, undefined, "is LLVM bitcode; llvm-dis turns it into text");
    text = new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    return onFile(file.name, undefined, "cannot be read as UTF-8 text");
  }
  onFile(file.name, text.replace(/\r\n?/g, "\n"), undefined);
}

/** A source comes first, since opening one drops the launch. */
async function readAll(files: FileList | null | undefined, onFile: OnFile): Promise<void> {
  const isLaunch = (file: File): number => Number(file.name.toLowerCase().endsWith(".json"));
  for (const file of Array.from(files ?? []).sort((a, b) => isLaunch(a) - isLaunch(b))) await read(file, onFile);
}

export function pickFile(onFile: OnFile): void {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.addEventListener("change", () => readAll(input.files, onFile));
  input.click();
}

export function acceptDrops(onFile: OnFile): void {
  const handle = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    // The editor would put the file's text at the pointer.
    event.stopPropagation();
    if (event.type === "drop") void readAll(event.dataTransfer.files, onFile);
  };
  addEventListener("dragover", handle, { capture: true });
  addEventListener("drop", handle, { capture: true });
}

export function save(name: string, bytes: Uint8Array): void {
  const href = URL.createObjectURL(new Blob([bytes.slice()]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
