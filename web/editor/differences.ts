// The edits that turn one text into another. What they leave alone keeps its place on screen, and is not drawn again.

import type { ChangeSpec } from "@codemirror/state";

/** Beyond so many, one large edit is quicker. */
const MOST_EDITS = 200;

function oneEdit(old: string, next: string, start: number): ChangeSpec {
  const most = Math.min(old.length, next.length);
  let from = 0;
  while (from < most && old[from] === next[from]) from++;
  let kept = 0;
  while (kept < most - from && old[old.length - 1 - kept] === next[next.length - 1 - kept]) kept++;
  return { from: start + from, to: start + old.length - kept, insert: next.slice(from, next.length - kept) };
}

export function differences(old: string, next: string): ChangeSpec {
  const [oldLines, nextLines] = [old.split("\n"), next.split("\n")];
  if (oldLines.length !== nextLines.length) return oneEdit(old, next, 0);
  const edits: ChangeSpec[] = [];
  let start = 0;
  for (const [index, line] of oldLines.entries()) {
    if (line !== nextLines[index]) edits.push(oneEdit(line, nextLines[index] ?? "", start));
    if (edits.length > MOST_EDITS) return oneEdit(old, next, 0);
    start += line.length + 1;
  }
  return edits;
}
