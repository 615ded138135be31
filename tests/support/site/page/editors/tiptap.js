import { Editor } from "@tiptap/core";
import StarterKit from "@tiptap/starter-kit";

/** Tiptap with its stock rules, which turn typed or pasted Markdown into formatting. */
export default function mount(host, onChange) {
  const editor = new Editor({ element: host, extensions: [StarterKit], onUpdate: () => onChange() });
  const paragraph = (text) => ({ type: "paragraph", content: text ? [{ type: "text", text }] : [] });
  return {
    element: editor.view.dom,
    // Text that has picked up formatting is sent as HTML, so that a test notices.
    read: () =>
      /<(?!\/?(p|br|a)\b)/.test(editor.getHTML()) ? editor.getHTML() : editor.getText({ blockSeparator: "\n" }),
    write: (text) => editor.commands.setContent({ type: "doc", content: text.split("\n").map(paragraph) }),
  };
}
