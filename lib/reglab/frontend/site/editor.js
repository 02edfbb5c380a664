// The code editor. It is loaded apart from the page, so that reading need not wait for it.

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

export function mountEditor(parent, { code, label, edited, run }) {
  let setting = false;
  const runs = ["Shift-Enter", "Mod-Enter"].map((key) => ({ key, run: () => (run(), true) }));
  parent.replaceChildren();
  const view = new EditorView({
    parent,
    doc: code,
    extensions: [
      [pythonLanguage, indentUnit.of("    "), indentOnInput(), syntaxHighlighting(classHighlighter)],
      [lineNumbers(), bracketMatching(), history(), EditorView.lineWrapping],
      keymap.of([...runs, indentWithTab, ...defaultKeymap, ...historyKeymap]),
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && !setting && edited(text())),
    ],
  });
  const text = () => view.state.doc.toString();

  return {
    text,
    // As an edit, so that it can be undone.
    setText(insert) {
      setting = true;
      if (insert !== text()) view.dispatch({ changes: { from: 0, to: text().length, insert } });
      setting = false;
    },
  };
}
