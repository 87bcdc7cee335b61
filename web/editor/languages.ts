// Highlighting. Each language is a list of patterns, of which the first that matches names the token.

import { StreamLanguage } from "@codemirror/language";
import type { Extension } from "@codemirror/state";

type Rules = ReadonlyArray<readonly [RegExp, string | null]>;

const STRING = [/^c?"[^"]*"?/, "string"] as const;
const NUMBER = [/^-?\d[\w.]*(?:(?<=e)[-+]\d+)?/, "number"] as const;
const WORD = [/^[\w.$]+/, null] as const;

const INSTRUCTIONS =
  "define declare ret br switch unreachable invoke resume landingpad fneg add fadd sub fsub mul fmul udiv sdiv fdiv " +
  "urem srem frem shl lshr ashr and or xor extractelement insertelement shufflevector extractvalue insertvalue " +
  "alloca load store fence cmpxchg atomicrmw getelementptr trunc zext sext fptrunc fpext fptoui fptosi uitofp " +
  "sitofp ptrtoint inttoptr bitcast addrspacecast icmp fcmp phi select freeze call global constant type attributes";

/** Rules that hold only for the first word of a line come first. */
const LANGUAGES: Record<string, { first: Rules; rest: Rules }> = {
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
      [new RegExp(`^(?:${INSTRUCTIONS.replaceAll(" ", "|")})\\b`), "keyword"],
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

export function highlighting(name: string): Extension {
  const language = LANGUAGES[name];
  if (!language) return [];
  return StreamLanguage.define({
    token(stream) {
      if (stream.eatSpace()) return null;
      const isFirst = stream.pos === stream.string.search(/\S/);
      for (const [pattern, style] of isFirst ? [...language.first, ...language.rest] : language.rest) {
        if (stream.match(pattern)) return style;
      }
      stream.next();
      return null;
    },
  });
}
