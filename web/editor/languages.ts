// The tokens of each language: a list of patterns, of which the first that matches names the token.

type Rules = ReadonlyArray<readonly [RegExp, string | null]>;

export interface Language {
  /** For the first word of a line alone. */
  first: Rules;
  rest: Rules;
  hasBlockComments?: boolean;
}

const STRING = [/^c?"[^"]*"?/, "string"] as const;
const NUMBER = [/^-?\d[\w.]*(?:(?<=e)[-+]\d+)?/, "number"] as const;
const WORD = [/^[\w.$]+/, null] as const;

const INSTRUCTIONS =
  "define declare ret br switch unreachable invoke resume landingpad fneg add fadd sub fsub mul fmul udiv sdiv fdiv " +
  "urem srem frem shl lshr ashr and or xor extractelement insertelement shufflevector extractvalue insertvalue " +
  "alloca load store fence cmpxchg atomicrmw getelementptr trunc zext sext fptrunc fpext fptoui fptosi uitofp " +
  "sitofp ptrtoint inttoptr bitcast addrspacecast icmp fcmp phi select freeze call global constant type attributes";

const anyOf = (words: string): RegExp => new RegExp(`^(?:${words.replaceAll(" ", "|")})\\b`);

const C_KEYWORDS =
  "if else for while do switch case default break continue return goto sizeof typedef struct union enum static " +
  "extern const volatile restrict inline auto constexpr template typename class namespace using operator asm " +
  "\\w+_cast static_assert __(?:global|device|host|shared|constant|managed|restrict|forceinline|launch_bounds)__";
const C_TYPES =
  "void bool _Bool signed unsigned dim3 (?:u?(?:char|short|int|long)|float|double|(?:__)?half)[1-4]? \\w+_t";

const C = {
  first: [
    [/^#\s*include.*/, "meta"],
    [/^#\s*(?:pragma(?:\s+(?:omp|unroll)\b)?|\w+)/, "meta"],
  ],
  rest: [
    [/^\/\/.*/, "comment"],
    [/^(?:"(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'?)/, "string"],
    [/^(?:\.?\d(?:[ep][-+]|[\w.])*|(?:true|false|NULL|nullptr)\b)/, "number"],
    [anyOf(C_KEYWORDS), "keyword"],
    [anyOf(C_TYPES), "typeName"],
    [/^(?:<<<|>>>)/, "keyword"],
    [anyOf("threadIdx blockIdx blockDim gridDim warpSize"), "variableName"],
    [/^\w+(?=\s*(?:\(|<<<))/, "className"],
    [/^\w+/, null],
  ],
  hasBlockComments: true,
} satisfies Language;

export const LANGUAGES: Record<string, Language> = {
  c: C,
  cu: C,
  ll: {
    first: [[/^(?:[-\w.$]+|"[^"]*"):/, "labelName"]],
    rest: [
      [/^;.*/, "comment"],
      [/^%(?:[-\w.$]+|"[^"]*")/, "variableName"],
      [/^[@$](?:[-\w.$]+|"[^"]*")/, "className"],
      [/^[!#][-\w.$]*/, "meta"],
      STRING,
      NUMBER,
      [/^(?:i\d+|ptr|void|half|bfloat|float|double|label|metadata|token|addrspace)\b/, "typeName"],
      [anyOf(INSTRUCTIONS), "keyword"],
      [/^(?:true|false|null|undef|poison|zeroinitializer)\b/, "number"],
      [/^[\w.]+/, "propertyName"],
    ],
  },
  ptx: {
    first: [
      [/^[\w$]+:/, "labelName"],
      [/^[a-z]\w*/, "keyword"],
    ],
    rest: [
      [/^\/\/.*/, "comment"],
      [/^@?!?%\w+(?:\.[xyz])?/, "variableName"],
      [/^\$L\w+/, "labelName"],
      [/^bra\b/, "keyword"],
      [/^\.(?:[bsuf]\d+|pred)\b/, "typeName"],
      [/^\.\w+/, "propertyName"],
      NUMBER,
      [/^[\w$]+/, "className"],
    ],
  },
  amdgcn: {
    first: [
      [/^[\w.]+:/, "labelName"],
      [/^\.\w+/, "propertyName"],
      [/^[a-z]\w*/, "keyword"],
    ],
    rest: [
      [/^;.*/, "comment"],
      [/^(?:s(?:\d+\b|\[\d+:\d+\])|vcc\b|exec\b)/, "typeName"],
      [/^v(?:\d+\b|\[\d+:\d+\])/, "variableName"],
      [/^\.L\w+/, "labelName"],
      STRING,
      NUMBER,
      WORD,
    ],
  },
  spirv: {
    first: [],
    rest: [
      [/^;.*/, "comment"],
      [/^%\w+/, "variableName"],
      [/^OpType\w+/, "typeName"],
      [/^OpLabel/, "labelName"],
      [/^Op\w+/, "keyword"],
      STRING,
      NUMBER,
      [/^\w+/, "propertyName"],
    ],
  },
  wgsl: {
    first: [],
    rest: [
      [/^\/\/.*/, "comment"],
      [/^@\w+/, "propertyName"],
      [/^(?:fn|let|var|const|struct|if|else|loop|while|continuing|continue|break|return)\b/, "keyword"],
      [/^(?:[uif]32|bool|vec\d|array|atomic)\b/, "typeName"],
      NUMBER,
      [/^\w+(?=[(<])/, "className"],
      [/^\w+/, "variableName"],
    ],
  },
};
