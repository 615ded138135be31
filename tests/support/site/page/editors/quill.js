import Quill from "quill";

export default function mount(host, onChange) {
  const quill = new Quill(host, { formats: [] });
  quill.on("text-change", onChange);
  return {
    element: quill.root,
    read: () => quill.getText().slice(0, -1),
    write: (text) => quill.setText(`${text}\n`),
  };
}
