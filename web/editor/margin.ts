// Marks beside lines: remarks, the signs of a diff, register pressure, counters and breakpoints.

import { type Extension, RangeSet, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, GutterMarker, gutter } from "@codemirror/view";

export interface Mark {
  line: number;
  text: string;
  kind: string;
  title: string;
  /** How long a bar behind the text is, in percent. */
  share?: number;
}

export const setMarks = StateEffect.define<readonly Mark[]>();

class Marker extends GutterMarker {
  readonly #mark: Mark;

  constructor(mark: Mark) {
    super();
    this.#mark = mark;
  }

  override eq(other: Marker): boolean {
    return (["text", "kind", "title", "share"] as const).every((key) => this.#mark[key] === other.#mark[key]);
  }

  override toDOM(): HTMLElement {
    const { text, kind, title, share } = this.#mark;
    const element = Object.assign(document.createElement("span"), {
      textContent: text,
      className: `sign ${kind}`,
      title,
    });
    if (share !== undefined) element.style.setProperty("--share", `${share}%`);
    return element;
  }
}

/** The kinds that colour their whole line. */
const LINES = new Map(["added", "removed"].map((kind) => [kind, Decoration.line({ class: `line-${kind}` })]));

const marks = StateField.define<{ markers: RangeSet<GutterMarker>; lines: DecorationSet }>({
  create: () => ({ markers: RangeSet.empty, lines: Decoration.none }),
  update({ markers, lines }, { effects, changes, newDoc }) {
    const all: readonly Mark[] | undefined = effects.find((effect) => effect.is(setMarks))?.value;
    if (!all) return { markers: markers.map(changes), lines: lines.map(changes) };
    const present = all.filter(({ line }) => line >= 1 && line <= newDoc.lines).sort((a, b) => a.line - b.line);
    const start = ({ line }: Mark): number => newDoc.line(line).from;
    return {
      markers: RangeSet.of(present.map((mark) => new Marker(mark).range(start(mark)))),
      lines: Decoration.set(present.flatMap((mark) => LINES.get(mark.kind)?.range(start(mark)) ?? [])),
    };
  },
  provide: (field) => EditorView.decorations.from(field, ({ lines }) => lines),
});

/** A click on a mark puts the cursor on its line. */
export const margin: Extension = [
  marks,
  gutter({
    class: "margin",
    markers: (view) => view.state.field(marks).markers,
    domEventHandlers: {
      click(view, { from }) {
        view.dispatch({ selection: { anchor: from } });
        return true;
      },
    },
  }),
];
