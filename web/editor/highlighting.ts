// Colours the lines in view. No token spans lines but C's block comments, so nothing else is parsed.

import { type Extension, RangeSetBuilder, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, type EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { LANGUAGES, type Language } from "./languages";

interface Line {
  tokens: Array<{ from: number; to: number; mark: Decoration }>;
  endsInComment: boolean;
}

/** The rest of a longer line stays plain. */
const LONGEST_LINE = 5000;
const REMEMBERED_LINES = 2000;

const marks = new Map<string, Decoration>();

function markOf(style: string): Decoration {
  const mark = marks.get(style) ?? Decoration.mark({ class: `tok-${style}` });
  marks.set(style, mark);
  return mark;
}

function tokenise({ first, rest, hasBlockComments }: Language, text: string, startsInComment: boolean): Line {
  const line: Line = { tokens: [], endsInComment: startsInComment };
  let rules: Language["rest"] = [...first, ...rest];
  const next = (left: string): [number, string | null] => {
    if (line.endsInComment || (hasBlockComments && left.startsWith("/*"))) {
      const end = left.indexOf("*/", line.endsInComment ? 0 : 2);
      line.endsInComment = end < 0;
      return [end < 0 ? left.length : end + 2, "comment"];
    }
    for (const [pattern, style] of rules) {
      const length = pattern.exec(left)?.[0].length;
      if (length) return [length, style];
    }
    return [1, null];
  };
  for (let from = 0; from < Math.min(text.length, LONGEST_LINE); ) {
    if (text[from] === " " || text[from] === "\t") {
      from++;
      continue;
    }
    const [length, style] = next(text.slice(from));
    if (style) line.tokens.push({ from, to: from + length, mark: markOf(style) });
    from += length;
    rules = rest;
  }
  return line;
}

/** Whether a block comment is open at the start of a line. */
function isInComment(doc: Text, lineStart: number): boolean {
  const before = doc.sliceString(0, lineStart);
  const openings = /\/\*|\/\/.*|"(?:[^"\\\n]|\\.){0,1000}"|'(?:[^'\\\n]|\\.){0,8}'/g;
  for (let found = openings.exec(before); found; found = openings.exec(before)) {
    if (found[0] !== "/*") continue;
    const end = before.indexOf("*/", openings.lastIndex);
    if (end < 0) return true;
    openings.lastIndex = end + 2;
  }
  return false;
}

export function highlighting(name: string): Extension {
  const language = LANGUAGES[name];
  if (!language) return [];
  const known = new Map<string, Line>();
  const lineOf = (text: string, startsInComment: boolean): Line => {
    if (startsInComment) return tokenise(language, text, true);
    if (known.size > REMEMBERED_LINES) known.clear();
    const line = known.get(text) ?? tokenise(language, text, false);
    known.set(text, line);
    return line;
  };
  const decorate = ({ state: { doc }, viewport }: EditorView): DecorationSet => {
    const builder = new RangeSetBuilder<Decoration>();
    const [first, last] = [doc.lineAt(viewport.from), doc.lineAt(viewport.to)];
    let [start, inComment] = [first.from, language.hasBlockComments === true && isInComment(doc, first.from)];
    for (const text of doc.iterLines(first.number, last.number + 1)) {
      const { tokens, endsInComment } = lineOf(text, inComment);
      for (const { from, to, mark } of tokens) builder.add(start + from, start + to, mark);
      [start, inComment] = [start + text.length + 1, endsInComment];
    }
    return builder.finish();
  };
  const create = (view: EditorView) => ({
    decorations: decorate(view),
    update({ docChanged, viewportChanged }: ViewUpdate): void {
      if (docChanged || viewportChanged) this.decorations = decorate(view);
    },
  });
  return ViewPlugin.define(create, { decorations: (plugin) => plugin.decorations });
}
