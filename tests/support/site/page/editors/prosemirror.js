import { baseKeymap, splitBlock } from "prosemirror-commands";
import { keymap } from "prosemirror-keymap";
import { schema } from "prosemirror-schema-basic";
import { EditorState } from "prosemirror-state";
import { EditorView } from "prosemirror-view";

export default function mount(host, onChange) {
  const plugins = [keymap({ ...baseKeymap, "Shift-Enter": splitBlock })];
  const view = new EditorView(host, {
    state: EditorState.create({ schema, plugins }),
    dispatchTransaction(transaction) {
      view.updateState(view.state.apply(transaction));
      onChange();
    },
  });
  return {
    element: view.dom,
    read: () => view.state.doc.textBetween(0, view.state.doc.content.size, "\n", "\n"),
    write(text) {
      const lines = text.split("\n").map((line) => schema.node("paragraph", null, line ? [schema.text(line)] : []));
      view.dispatch(view.state.tr.replaceWith(0, view.state.doc.content.size, lines));
    },
  };
}
