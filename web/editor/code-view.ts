// CodeMirror, as the page's Rust code sees it: one class for the source editor and the read-only listings.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Annotation, Compartment, EditorState, type Extension, type Text } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, tooltips, type ViewUpdate } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { assist, type Editing } from "./assist";
import { highlighting } from "./languages";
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
      syntaxHighlighting(classHighlighter),
      keymap.of([...editingKeys, ...historyKeymap, ...searchKeymap]),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.updateListener.of(listen),
    ];
    this.#view = new EditorView({ parent, extensions });
  }

  /** Replaces only the part that differs, which keeps the scroll position and the highlighting of the rest. */
  show(text: string, language: string): void {
    const [old, next] = [this.#view.state.doc.toString(), text.replace(/\r\n?/g, "\n")];
    const isSameLanguage = language === this.#languageName;
    if (old === next && isSameLanguage) return;
    const most = Math.min(old.length, next.length);
    let from = 0;
    while (from < most && old[from] === next[from]) from++;
    let kept = 0;
    while (kept < most - from && old[old.length - 1 - kept] === next[next.length - 1 - kept]) kept++;
    this.#languageName = language;
    this.#view.dispatch({
      changes: { from, to: old.length - kept, insert: next.slice(from, next.length - kept) },
      effects: isSameLanguage ? [] : this.#language.reconfigure(highlighting(language)),
      annotations: fromPage.of(true),
    });
    if (!isSameLanguage) this.#view.scrollDOM.scrollTo(0, 0);
  }

  #changes(kind: "underlines" | "marks" | "markedLines", count: number): boolean {
    const had = this.#has[kind];
    this.#has[kind] = count > 0;
    return had || count > 0;
  }

  underline(problems: readonly Problem[], findings: readonly Finding[]): void {
    if (!this.#changes("underlines", problems.length + findings.length)) return;
    const { state } = this.#view;
    const diagnostics = problems.map(({ severity, message, help, location }) => ({
      severity,
      message: help ? `${message} (${help})` : message,
      from: offsetOf(state.doc, location.line, location.column),
      to: offsetOf(state.doc, location.end_line, location.end_column),
    }));
    const marks = findings.flatMap((finding) => marksOf(state.doc, finding));
    this.#view.dispatch(setDiagnostics(state, [...diagnostics, ...marks]));
  }

  annotate(marks: readonly Mark[]): void {
    if (this.#changes("marks", marks.length)) this.#view.dispatch({ effects: setMarks.of(marks) });
  }

  onBreakpoint(toggle: (line: number) => void): void {
    this.#toggleBreakpoint = toggle;
  }

  destroy(): void {
    this.#view.destroy();
  }

  /** Marks lines, given in order, and brings the first into view if `reveal` says so. */
  mark(lines: Uint32Array, reveal: boolean): void {
    const [{ state, scrollDOM }, first] = [this.#view, lines[0]];
    if (this.#changes("markedLines", lines.length)) this.#view.dispatch({ effects: markLines.of([...lines]) });
    if (!reveal || !first || first > state.doc.lines) return;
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
