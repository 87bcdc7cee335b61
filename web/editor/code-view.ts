// CodeMirror, as the page's Rust code sees it: one class for the source editor and the read-only listings.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import {
  Annotation,
  Compartment,
  EditorState,
  type Extension,
  type Text,
  type TransactionSpec,
} from "@codemirror/state";
import { EditorView, keymap, lineNumbers, tooltips, type ViewUpdate } from "@codemirror/view";
import { assist, type Editing } from "./assist";
import { differences } from "./differences";
import { highlighting } from "./highlighting";
import { type Mark, margin, setMarks } from "./margin";
import { markedLines, markLines } from "./marks";
import { type Location, offsetOf } from "./places";

interface Problem {
  severity: "error" | "warning";
  message: string;
  help?: string;
  location: Location;
}

interface Finding {
  kind: string;
  message: string;
  line: number;
  other_line?: number;
}

/** Set on changes that come from the page and not from the user. */
const fromPage = Annotation.define<boolean>();

/** A finding marks its whole line, and the other line that it names. */
function marksOf(doc: Text, { kind, message, line, other_line }: Finding): Diagnostic[] {
  const lines = [...new Set([line, other_line ?? 0])].filter((number) => number >= 1 && number <= doc.lines);
  return lines.map((number) => {
    const { from, to, text } = doc.line(number);
    const severity = number === line ? "error" : "warning";
    return { severity, message: `${kind}: ${message}`, from: from + Math.max(text.search(/\S/), 0), to };
  });
}

export class CodeView {
  readonly #view: EditorView;
  readonly #language = new Compartment();
  #languageName = "";
  /** Whether there are any. Clearing none would still cost an update, on every key. */
  readonly #has = { underlines: false, marks: false, markedLines: false };
  #pending: Array<(state: EditorState) => TransactionSpec | undefined> = [];
  #toggleBreakpoint?: (line: number) => void;

  /** Without `editing` the view is read-only. */
  constructor(
    parent: HTMLElement,
    label: string,
    onLine: (line: number) => void,
    help: (language: string, word: string) => string | undefined,
    editing?: Editing,
  ) {
    const listen = ({ docChanged, selectionSet, state, transactions }: ViewUpdate): void => {
      if (transactions.some((transaction) => transaction.annotation(fromPage))) return;
      if (docChanged) editing?.onEdit(state.doc.toString());
      if (selectionSet) onLine(state.doc.lineAt(state.selection.main.head).number);
    };
    // The page runs the kernel on this key.
    const editingKeys = defaultKeymap.filter(({ key }) => key !== "Mod-Enter");
    const access: Extension = editing ? [history(), lintGutter()] : EditorState.readOnly.of(true);
    const toggleAt = ({ state }: EditorView, place: number): boolean => {
      this.#toggleBreakpoint?.(state.doc.lineAt(place).number);
      return true;
    };
    const extensions = [
      lineNumbers({ domEventHandlers: { click: (view, { from }) => toggleAt(view, from) } }),
      keymap.of([{ key: "F9", run: (view) => toggleAt(view, view.state.selection.main.head) }]),
      access,
      margin,
      markedLines,
      assist(() => this.#languageName, help, editing),
      tooltips({ position: "fixed" }),
      this.#language.of([]),
      keymap.of([...editingKeys, ...historyKeymap, ...searchKeymap]),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.updateListener.of(listen),
    ];
    this.#view = new EditorView({ parent, extensions });
  }

  /** The page changes a view in several steps, and the view is drawn once for all of them. */
  #update(step: (state: EditorState) => TransactionSpec | undefined): void {
    if (this.#pending.push(step) > 1) return;
    queueMicrotask(() => {
      let { state } = this.#view;
      const transactions = this.#pending.splice(0).flatMap((next) => {
        const spec = next(state);
        const transaction = spec && state.update(spec, { annotations: fromPage.of(true) });
        state = transaction?.state ?? state;
        return transaction ?? [];
      });
      if (transactions.length > 0) this.#view.dispatch(transactions);
    });
  }

  show(text: string, language: string): void {
    const isSameLanguage = language === this.#languageName;
    this.#languageName = language;
    this.#update(({ doc }) => {
      const [old, next] = [doc.toString(), text.replace(/\r\n?/g, "\n")];
      if (isSameLanguage) return old === next ? undefined : { changes: differences(old, next) };
      this.#view.scrollDOM.scrollTo(0, 0);
      return { changes: differences(old, next), effects: this.#language.reconfigure(highlighting(language)) };
    });
  }

  #changes(kind: "underlines" | "marks" | "markedLines", count: number): boolean {
    const had = this.#has[kind];
    this.#has[kind] = count > 0;
    return had || count > 0;
  }

  underline(problems: readonly Problem[], findings: readonly Finding[]): void {
    if (!this.#changes("underlines", problems.length + findings.length)) return;
    this.#update((state) => {
      const diagnostics = problems.map(({ severity, message, help, location }) => ({
        severity,
        message: help ? `${message} (${help})` : message,
        from: offsetOf(state.doc, location.line, location.column),
        to: offsetOf(state.doc, location.end_line, location.end_column),
      }));
      return setDiagnostics(state, [...diagnostics, ...findings.flatMap((finding) => marksOf(state.doc, finding))]);
    });
  }

  annotate(marks: readonly Mark[]): void {
    if (this.#changes("marks", marks.length)) this.#update(() => ({ effects: setMarks.of(marks) }));
  }

  onBreakpoint(toggle: (line: number) => void): void {
    this.#toggleBreakpoint = toggle;
  }

  destroy(): void {
    this.#pending = [];
    this.#view.destroy();
  }

  /** Marks lines, given in order, and brings the first into view if `reveal` says so. */
  mark(lines: Uint32Array, reveal: boolean): void {
    // The array is a view of the wasm's memory, which lasts only for this call.
    const [{ scrollDOM }, marked, first] = [this.#view, [...lines], lines[0]];
    if (this.#changes("markedLines", marked.length)) this.#update(() => ({ effects: markLines.of(marked) }));
    if (!reveal || !first) return;
    // CodeMirror's own scrolling would move the whole page too, where the panes lie under each other.
    this.#view.requestMeasure({
      read: (view) => view.lineBlockAt(view.state.doc.line(Math.min(first, view.state.doc.lines)).from),
      write: ({ top, bottom }) => {
        // The margin shows the lines around it, too.
        const { scrollTop, clientHeight } = scrollDOM;
        scrollDOM.scrollTop = Math.min(top - clientHeight / 4, Math.max(scrollTop, bottom - (3 * clientHeight) / 4));
      },
    });
  }
}
