// As much of wasm's binary format as the build's own edits take.

import { readFileSync, writeFileSync } from "node:fs";

export interface Section {
  id: number;
  /** Of a custom section, whose bytes start with it. */
  name: string;
  bytes: Buffer;
}

export interface Segment {
  address: number;
  /** Where its bytes start within the section. */
  start: number;
  bytes: Buffer;
}

const [IMPORT, CODE, DATA, DATA_COUNT] = [2, 10, 11, 12];
const HEADER = Buffer.from("\0asm\x01\0\0\0", "latin1");
const [I32_CONST, END] = [0x41, 0x0b];

export class Reader {
  readonly #bytes: Buffer;
  at = 0;

  constructor(bytes: Buffer) {
    this.#bytes = bytes;
  }

  get isDone(): boolean {
    return this.at >= this.#bytes.length;
  }

  /** In LEB128, without a sign. */
  number(): number {
    for (let [value, weight] = [0, 1]; ; weight *= 128) {
      const byte = this.#bytes.readUInt8(this.at++);
      value += (byte & 127) * weight;
      if (byte < 128) return value;
    }
  }

  /** Bytes that follow their count. */
  sized(): Buffer {
    const size = this.number();
    this.at += size;
    return this.#bytes.subarray(this.at - size, this.at);
  }

  list<T>(item: () => T): T[] {
    return Array.from({ length: this.number() }, item);
  }
}

/** A form of LEB128 that reads the same with a sign and without. */
function encoded(value: number): number[] {
  return value < 64 ? [value] : [(value & 127) | 128, ...encoded(value >>> 7)];
}

const sized = (bytes: Buffer): Buffer => Buffer.concat([Buffer.from(encoded(bytes.length)), bytes]);
const listOf = (items: Buffer[]): Buffer => Buffer.concat([Buffer.from(encoded(items.length)), ...items]);

/** Also the parts of a custom section that is laid out like a module. */
export function sectionsFrom(reader: Reader): Section[] {
  const all = [];
  while (!reader.isDone) {
    const [id, bytes] = [reader.number(), reader.sized()];
    all.push({ id, name: id === 0 ? new Reader(bytes).sized().toString() : "", bytes });
  }
  return all;
}

export function readWasm(file: string): Section[] {
  return sectionsFrom(new Reader(readFileSync(file).subarray(HEADER.length)));
}

/** Leaves out the custom sections that Binaryen has no use for. */
export function writeWasm(file: string, sections: Section[]): void {
  const kept = sections.filter(({ name }) => ["", "name", "target_features"].includes(name));
  writeFileSync(file, Buffer.concat([HEADER, ...kept.flatMap(({ id, bytes }) => [Buffer.from([id]), sized(bytes)])]));
}

/** Stands at the contents of the section with this id or name. */
export function open(sections: Section[], key: number | string): Reader {
  const section = sections.find(({ id, name }) => id === key || name === key);
  if (!section) throw new Error(`the wasm has no section ${key}`);
  const reader = new Reader(section.bytes);
  if (section.name) reader.sized();
  return reader;
}

export function segmentsOf(sections: Section[]): Segment[] {
  const reader = open(sections, DATA);
  return reader.list(() => {
    const [flags, opcode, address, end] = [reader.number(), reader.number(), reader.number(), reader.number()];
    if (flags !== 0 || opcode !== I32_CONST || end !== END) throw new Error("a data segment has no fixed address");
    const bytes = reader.sized();
    return { address, start: reader.at - bytes.length, bytes };
  });
}

export function withData(sections: Section[], segments: Array<Pick<Segment, "address" | "bytes">>): Section[] {
  const parts = segments.map(({ address, bytes }) =>
    Buffer.concat([Buffer.from([0, I32_CONST, ...encoded(address), END]), sized(bytes)]),
  );
  const kept = sections.filter(({ id }) => id !== DATA && id !== DATA_COUNT);
  kept.splice(kept.findIndex(({ id }) => id === CODE) + 1, 0, { id: DATA, name: "", bytes: listOf(parts) });
  return kept;
}

/** `edit` gets each function's name and body. */
export function withBodies(sections: Section[], edit: (name: string, body: Buffer) => Buffer): Section[] {
  const bodies = functionsOf(sections).map(({ name, body }) => sized(edit(name, body)));
  return sections.map((section) => (section.id === CODE ? { ...section, bytes: listOf(bodies) } : section));
}

/** Those that have a body, each with the offset in the code at which that ends. */
export function functionsOf(sections: Section[]): Array<{ name: string; body: Buffer; end: number }> {
  const [names, code] = [functionNames(sections), open(sections, CODE)];
  const [bodies, imports] = [code.list(() => ({ body: code.sized(), end: code.at })), importedFunctions(sections)];
  return bodies.map((entry, index) => ({ name: names.get(imports + index) ?? "", ...entry }));
}

function importedFunctions(sections: Section[]): number {
  const [FUNCTION, TABLE, MEMORY] = [0, 1, 2];
  const reader = open(sections, IMPORT);
  const kinds = reader.list(() => {
    const [, , kind] = [reader.sized(), reader.sized(), reader.number()];
    if (kind !== MEMORY) reader.number();
    const limits = kind === FUNCTION ? 0 : reader.number();
    if (kind === TABLE || kind === MEMORY) Array.from({ length: 1 + (limits & 1) }, () => reader.number());
    return kind;
  });
  return kinds.filter((kind) => kind === FUNCTION).length;
}

function functionNames(sections: Section[]): Map<number, string> {
  const FUNCTIONS = 1;
  const reader = open(sections, "name");
  while (reader.number() !== FUNCTIONS) reader.sized();
  const names = new Reader(reader.sized());
  return new Map(names.list(() => [names.number(), names.sized().toString()]));
}
