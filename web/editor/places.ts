// The compiler's places in a text, as CodeMirror's.

import type { Text } from "@codemirror/state";

export interface Location {
  line: number;
  column: number;
  end_line: number;
  end_column: number;
}

/** The compiler counts characters, and CodeMirror counts UTF-16 units. */
export function offsetOf(doc: Text, line: number, column: number): number {
  const { from, text } = doc.line(Math.min(Math.max(line, 1), doc.lines));
  return from + [...text].slice(0, column - 1).join("").length;
}
