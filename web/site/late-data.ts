// Finds the data that only the worker's later functions can reach. No address of it can exist before one of those has
// run, so it may arrive with them. The linker's relocations say what refers to what.

import { functionsOf, open, type Section, sectionsFrom, segmentsOf } from "./wasm";

interface Datum {
  address: number;
  size: number;
}

const SYMBOL_TABLE = 8;
const [DATA_SYMBOL, SECTION_SYMBOL] = [1, 3];
const [UNDEFINED, EXPORTED, EXPLICIT_NAME, ABSOLUTE] = [0x10, 0x20, 0x40, 0x200];
/** The types of relocation that have an addend. */
const WITH_ADDEND = new Set([3, 4, 5, 8, 9, 11, 14, 15, 16, 17, 21, 22, 23, 25]);
/** A segment costs some bytes of its own, so shorter runs stay. */
const SHORTEST_RUN = 48;

/** By symbol: its place, if it is data. Exported data is marked as `kept`. */
function symbolsOf(linked: Section[], kept: Datum[]): Array<Datum | undefined> {
  const [linking, segments] = [open(linked, "linking"), segmentsOf(linked)];
  linking.number();
  const table = open(sectionsFrom(linking), SYMBOL_TABLE);
  return table.list(() => {
    const [kind, flags] = [table.number(), table.number()];
    if (kind !== DATA_SYMBOL) {
      table.number();
      if (kind !== SECTION_SYMBOL && (!(flags & UNDEFINED) || flags & EXPLICIT_NAME)) table.sized();
      return undefined;
    }
    table.sized();
    if (flags & UNDEFINED) return undefined;
    const [segment, offset, size] = [segments[table.number()], table.number(), table.number()];
    const datum = segment && !(flags & ABSOLUTE) ? { address: segment.address + offset, size } : undefined;
    if (datum && flags & EXPORTED) kept.push(datum);
    return datum;
  });
}

/** Each reference to data from a section, with its offset there. */
function references(linked: Section[], from: "CODE" | "DATA", symbols: Array<Datum | undefined>): [number, Datum][] {
  const reader = open(linked, `reloc.${from}`);
  reader.number();
  const all = reader.list((): [number, Datum][] => {
    const [type, offset, index] = [reader.number(), reader.number(), reader.number()];
    if (!WITH_ADDEND.has(type)) return [];
    reader.number();
    return symbols[index] ? [[offset, symbols[index]]] : [];
  });
  return all.flat();
}

/** For each byte of the code, whether it is in one of the named functions. A name that two share names neither. */
function codeOf(linked: Section[], wanted: Set<string>): Uint8Array {
  const functions = functionsOf(linked);
  const isWanted = new Uint8Array(functions.at(-1)?.end ?? 0);
  const counts = new Map<string, number>();
  for (const { name } of functions) counts.set(name, (counts.get(name) ?? 0) + 1);
  for (const { name, body, end } of functions) {
    if (wanted.has(name) && counts.get(name) === 1) isWanted.fill(1, end - body.length, end);
  }
  return isWanted;
}

/** `linked` is the linker's own output. Gives ranges of addresses. */
export function lateData(linked: Section[], lateFunctions: Set<string>): [number, number][] {
  const pending: Datum[] = [];
  const [symbols, isLateCode, segments] = [
    symbolsOf(linked, pending),
    codeOf(linked, lateFunctions),
    segmentsOf(linked),
  ];
  for (const [offset, datum] of references(linked, "CODE", symbols)) if (!isLateCode[offset]) pending.push(datum);
  const pointers = new Map<number, Datum>();
  for (const [offset, datum] of references(linked, "DATA", symbols)) {
    const segment = segments.find(({ start, bytes }) => offset < start + bytes.length);
    if (segment) pointers.set(segment.address + offset - segment.start, datum);
  }
  const isEarly = new Uint8Array(Math.max(...segments.map(({ address, bytes }) => address + bytes.length)) + 1).fill(1);
  // Padding may go either way, so it does not break a run.
  for (const { address, bytes } of segments) isEarly.fill(0, address, address + bytes.length);
  const reached = new Set(pending);
  for (const { address, size } of reached) {
    isEarly.fill(1, address, address + size);
    for (let at = address; at < address + size; at++) {
      const target = pointers.get(at);
      if (target) reached.add(target);
    }
  }
  const runs: [number, number][] = [];
  for (let start = isEarly.indexOf(0); start >= 0; ) {
    const end = isEarly.indexOf(1, start);
    if (end - start >= SHORTEST_RUN) runs.push([start, end]);
    start = isEarly.indexOf(0, end);
  }
  return runs;
}
