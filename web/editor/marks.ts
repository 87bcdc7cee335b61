// Lines that are marked because they belong with a line in another pane.

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

export const markLines = StateEffect.define<readonly number[]>();

const linked = Decoration.line({ class: "linked" });

export const markedLines = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { effects, docChanged, newDoc }) {
    const effect = effects.find((candidate) => candidate.is(markLines));
    if (!effect) return docChanged ? Decoration.none : marks;
    const lines: readonly number[] = effect.value;
    const present = lines.filter((line) => line >= 1 && line <= newDoc.lines);
    return Decoration.set(present.map((line) => linked.range(newDoc.line(line).from)));
  },
  provide: (field) => EditorView.decorations.from(field),
});
