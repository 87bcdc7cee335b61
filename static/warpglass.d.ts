// `window.warpglass`. The page's manual and its formats page say what the fields mean.

export type ElementType = "i8" | "u8" | "i16" | "u16" | "i32" | "u32" | "i64" | "u64" | "f16" | "f32" | "f64";

/** 64-bit integers are `bigint`s in results. */
export type Element = number | bigint | "nan" | "inf" | "-inf";

export interface Argument {
  name?: string;
  /** An alias has none. */
  type?: ElementType;
  value?: Element;
  data?: ArrayLike<Element>;
  bytes?: ArrayLike<number>;
  len?: number;
  shape?: number[];
  fill?: "zeros" | "iota" | "random" | Element;
  seed?: number | bigint;
  picture?: { width: number; pixels: string };
  as?: "numba" | "memref";
  alias?: string;
  offset?: number;
}

export interface Launch {
  version?: 1;
  kernel?: string;
  function?: string;
  grid?: number | number[];
  block?: number | number[];
  shared_bytes?: number;
  args?: Argument[];
  globals?: Argument[];
}

export interface Options {
  source: string;
  /** `ll` by default. Assembly can only be run. */
  language?: "ll" | "c" | "cu" | "hip" | "ptx" | "amdgcn";
  /** As an array, or with commas between. */
  passes?: string | string[];
  arch?: "sm_80" | "sm_90" | "gfx90a" | "gfx1100";
  kernel?: string;
  /** As an object, or as JSON text. */
  launch?: Launch | string;
}

/** Lines and columns count from 1, and the end is just past the stretch. */
export interface Location {
  line: number;
  column: number;
  end_line: number;
  end_column: number;
}

export interface Diagnostic {
  severity: "error" | "warning";
  rule: string;
  message: string;
  input: "source" | "launch" | "options";
  location: Location;
  labels: { location: Location; message: string }[];
  help: string | null;
  fix: { location: Location; replacement: string } | null;
}

export interface Remark {
  pass: string;
  id: string;
  kind: "applied" | "missed" | "analysis";
  line: number;
  message: string;
}

export interface Compiled {
  text: string;
  diagnostics: Diagnostic[];
  remarks: Remark[];
  /** What a host has to bind, for SPIR-V and WGSL. */
  layout: { version: number; kernels: Record<string, unknown>[] } | null;
}

export interface Counters {
  instructions: number;
  active_lanes: number;
  divergent_branches: number;
  sectors_touched: number;
  sectors_needed: number;
  bank_conflicts: number;
  barriers: number;
}

export interface Finding {
  kind: string;
  line: number;
  message: string;
  other_line: number | null;
  count: number;
}

export interface Result {
  buffers: Record<string, Element[]>;
  launches: number;
  stats: Counters & { threads: number };
  lines: (Counters & { line: number })[];
  findings: Finding[];
  stdout: string;
  stderr: string;
  exit_status: number;
  events: { kind: "launch" | "copy"; line: number; message: string }[];
  warnings: Diagnostic[];
  gpu_milliseconds: number | null;
}

/** Errors reject with the diagnostic's text. */
export interface Warpglass {
  /** To PTX at `O2` by default. */
  compile(options: Options & { target?: "ptx" | "amdgcn" | "spirv" | "wgsl" }): Promise<Compiled>;
  /** On the IR engine with no pass by default. A fault of the kernel is a finding, and no error. */
  run(options: Options & { on?: "ir" | "ptx" | "amdgcn" | "webgpu" }): Promise<Result>;
}

declare global {
  var warpglass: Warpglass;
}
