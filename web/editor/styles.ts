// CodeMirror writes its styles into a <style> element, which the content security policy forbids. It builds a style
// sheet instead for what looks like a shadow root.

import { StyleModule } from "style-mod";

const standIn = {
  ownerDocument: document,
  get adoptedStyleSheets(): CSSStyleSheet[] {
    return document.adoptedStyleSheets;
  },
  set adoptedStyleSheets(sheets: CSSStyleSheet[]) {
    document.adoptedStyleSheets = sheets;
  },
};

export function adoptEditorStyles(): void {
  const { mount } = StyleModule;
  StyleModule.mount = (_root, modules) => mount(standIn as unknown as ShadowRoot, modules);
}
