import { registerPlainText } from "@lexical/plain-text";
import { registerRichText } from "@lexical/rich-text";
import { $createParagraphNode, $getRoot, createEditor } from "lexical";

export default function mount(host, onChange, name) {
  const element = host.appendChild(document.createElement("div"));
  element.contentEditable = "true";
  element.role = "textbox";
  const editor = createEditor({ namespace: "composer", onError: reportError });
  editor.setRootElement(element);
  (name === "lexical-plain" ? registerPlainText : registerRichText)(editor);

  const paragraphs = () => $getRoot().getChildren();
  const write = (text) =>
    editor.update(
      () => {
        const paragraph = $createParagraphNode();
        $getRoot().clear().append(paragraph);
        paragraph.select().insertRawText(text);
      },
      { discrete: true },
    );
  write("");
  editor.registerUpdateListener(onChange);
  return {
    element,
    read: () =>
      editor.getEditorState().read(() =>
        paragraphs()
          .map((node) => node.getTextContent())
          .join("\n"),
      ),
    write,
  };
}
