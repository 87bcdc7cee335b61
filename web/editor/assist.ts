// What the views know of a word: help on opcodes and, in the editor, a name's type, definition and uses, and completion.

import { autocompletion, type CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import { EditorSelection, type Extension, StateEffect, StateField, type Text } from "@codemirror/state";
import {
  activateHover,
  Decoration,
  type DecorationSet,
  EditorView,
  hoverTooltip,
  keymap,
  type Tooltip,
} from "@codemirror/view";
import { type Location, offsetOf } from "./places";

interface Named {
  ty?: string;
  definition?: Location;
  uses: Location[];
}

export interface Editing {
  onEdit(text: string): void;
  symbolAt(line: number, column: number): Promise<Named | undefined>;
  vocabulary(): string[];
}

/** Completion looks at so many characters on either side of the cursor. */
const NEARBY = 50_000;

const setUses = StateEffect.define<DecorationSet>();
const shownUses = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, { effects, docChanged }) =>
    effects.find((effect) => effect.is(setUses))?.value ?? (docChanged ? Decoration.none : old),
  provide: (field) => EditorView.decorations.from(field),
});

function rangeOf(doc: Text, { line, column, end_line, end_column }: Location): [number, number] {
  return [offsetOf(doc, line, column), offsetOf(doc, end_line, end_column)];
}

/** Gives nothing if the text has changed while the compiler was looking. */
async function namedAt(view: EditorView, editing: Editing, position: number): Promise<Named | undefined> {
  const { doc } = view.state;
  const { number, from, text } = doc.lineAt(position);
  const found = await editing.symbolAt(number, [...text.slice(0, position - from)].length + 1);
  return view.state.doc === doc ? found : undefined;
}

function goTo(view: EditorView, place: Location | undefined): void {
  if (!place) return;
  view.dispatch({ selection: EditorSelection.range(...rangeOf(view.state.doc, place)), scrollIntoView: true });
  view.focus();
}

/** Marks them all, and goes to the next. */
function showUses(view: EditorView, { uses }: Named): void {
  const ranges = uses.map((use) => rangeOf(view.state.doc, use));
  const marks = ranges
    .filter(([from, to]) => to > from)
    .map((range) => Decoration.mark({ class: "use" }).range(...range));
  view.dispatch({ effects: setUses.of(Decoration.set(marks, true)) });
  goTo(view, uses[ranges.findIndex(([from]) => from > view.state.selection.main.head)] ?? uses[0]);
}

function element(tag: string, textContent: string, className = ""): HTMLElement {
  return Object.assign(document.createElement(tag), { textContent, className });
}

function describe(view: EditorView, named: Named): HTMLElement[] {
  const link = (text: string, title: string, onclick: () => void): HTMLElement =>
    Object.assign(element("button", text, "link"), { title, onclick });
  const { ty, definition, uses } = named;
  const links = element("p", "");
  if (definition) links.append(link(`Defined on line ${definition.line}`, "F12", () => goTo(view, definition)));
  links.append(link(`${uses.length} use${uses.length === 1 ? "" : "s"}`, "Shift+F12", () => showUses(view, named)));
  return ty ? [element("code", ty), links] : [links];
}

function complete(editing: Editing, isC: boolean, context: CompletionContext): CompletionResult | null {
  const pattern = isC ? /[A-Za-z_]\w*/ : /[%@][\w.$-]*|[A-Za-z_][\w.]*/;
  const word = context.matchBefore(pattern);
  if (!word || (word.text.length < 2 && !context.explicit)) return null;
  const { doc } = context.state;
  const around = `${doc.sliceString(Math.max(word.from - NEARBY, 0), word.from)} ${doc.sliceString(word.to, word.to + NEARBY)}`;
  const own = new Set(around.match(new RegExp(pattern, "g")));
  const labels = [...new Set([...own, ...editing.vocabulary()])].filter((label) => label.startsWith(word.text));
  return { from: word.from, options: labels.map((label) => ({ label, boost: Number(own.has(label)) })) };
}

export function assist(
  language: () => string,
  help: (language: string, word: string) => string | undefined,
  editing?: Editing,
): Extension {
  const isC = (): boolean => ["c", "cu"].includes(language());
  const hover = hoverTooltip(async (view, position): Promise<Tooltip | null> => {
    const { from, text } = view.state.doc.lineAt(position);
    const words = [...text.matchAll(isC() ? /\w+/g : /[%@]"[^"]*"|[%@]?[\w.$]+/g)];
    const word = words.find(
      ({ index, 0: found }) => from + index <= position && position <= from + index + found.length,
    );
    if (!word) return null;
    const explanation = help(language(), word[0]);
    const named = editing && !explanation ? await namedAt(view, editing, position) : undefined;
    if (!explanation && !named) return null;
    const dom = element("div", "", "help");
    dom.setAttribute("role", "tooltip");
    dom.append(element("strong", word[0]), ...(named ? describe(view, named) : [element("p", explanation ?? "")]));
    return { pos: from + word.index, end: from + word.index + word[0].length, create: () => ({ dom }) };
  });
  const explain = (view: EditorView): boolean => {
    activateHover(view, view.state.selection.main.head, 1, { until: (change) => change.selection !== undefined });
    return true;
  };
  const always = [hover, keymap.of([{ key: "F1", run: explain }])];
  if (!editing) return always;
  const atCursor = (then: (view: EditorView, named: Named) => void) => (view: EditorView) => {
    void namedAt(view, editing, view.state.selection.main.head).then((named) => named && then(view, named));
    return true;
  };
  return [
    always,
    shownUses,
    keymap.of([
      { key: "F12", run: atCursor((view, { definition }) => goTo(view, definition)), shift: atCursor(showUses) },
    ]),
    autocompletion({ icons: false, selectOnOpen: false, override: [(context) => complete(editing, isC(), context)] }),
  ];
}
