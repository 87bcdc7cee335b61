// In a browser a panic ends in a trap, and nobody reads its message. So it may trap at once, and the messages'
// arguments and the places in the source need not be downloaded.

import { execFileSync } from "node:child_process";
import { readWasm, type Segment, segmentsOf, withBodies, withData, writeWasm } from "./wasm";

/** The mangled names of the standard library's functions that do nothing but panic. */
const PANICS = new RegExp(
  `4core(?:${[
    "9panicking\\d+(?:panic|assert_failed)",
    "6(?:option|result)13(?:unwrap|expect)_failed",
    "5slice5index16slice_index_fail",
    "3str16slice_error_fail",
    "4cell\\d+panic_already",
  ].join("|")})`,
);
/** No locals, `unreachable`, `end`. */
const TRAP = Buffer.from([0, 0, 0x0b]);
const LOCATION_BYTES = 16;

/** A `Location` is a file name's address and length, a line and a column. */
function clearLocations({ address, bytes }: Segment): void {
  const names = [];
  for (let at = -address & 3; at + LOCATION_BYTES <= bytes.length; at += 4) {
    const [start, length] = [bytes.readUInt32LE(at) - address, bytes.readUInt32LE(at + 4)];
    const name = start >= 0 && length < 300 ? bytes.subarray(start, start + length + 1) : undefined;
    if (!name || !/^[ -~]+\.rs\0$/.test(name.toString("latin1"))) continue;
    names.push(name);
    bytes.fill(0, at, at + LOCATION_BYTES);
  }
  for (const name of names) name.fill(0);
}

/** Functions keep their names, and none takes another's code. */
export function trapOnPanics(file: string): void {
  const sections = withBodies(readWasm(file), (name, body) => (PANICS.test(name) ? TRAP : body));
  const segments = segmentsOf(sections);
  segments.forEach(clearLocations);
  writeWasm(file, withData(sections, segments));
  execFileSync("wasm-opt", ["-g", "--dae", "--vacuum", "--remove-unused-module-elements", file, "-o", file]);
}
