import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { Decoration, EditorView, MatchDecorator, ViewPlugin } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const colours = HighlightStyle.define([
  { tag: tags.propertyName, color: "var(--accent-text)" },
  { tag: tags.string, color: "var(--good)" },
  { tag: [tags.comment, tags.meta, tags.punctuation], color: "var(--muted)" },
]);

const variables = new MatchDecorator({
  regexp: /(?<!\\)\{\{[^{}]+\}\}/g,
  decoration: Decoration.mark({ class: "cm-variable" }),
});
const variableColour = ViewPlugin.define(
  (view) => ({
    marks: variables.createDeco(view),
    update(change) {
      this.marks = variables.updateDeco(change, this.marks);
    },
  }),
  { decorations: ({ marks }) => marks },
);

const look = EditorView.theme({
  "&": { height: "100%", fontSize: "12.5px" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "21px", scrollbarColor: "var(--line-strong) transparent" },
  ".cm-content": { padding: "12px 0", caretColor: "var(--text)", userSelect: "text" },
  ".cm-line": { padding: "0 16px 0 4px" },
  ".cm-gutters": { border: "0", background: "var(--surface)", color: "var(--muted)" },
  ".cm-lineNumbers .cm-gutterElement": { minWidth: "32px" },
  ".cm-variable, .cm-variable *": { color: "var(--warn)" },
  ".cm-activeLine": { background: "none" },
  "&.cm-focused .cm-activeLine": { background: "var(--hover)" },
  ".cm-lint-marker": { width: "8px", height: "8px", margin: "4px 0 0" },
  ".cm-lint-marker-error": { content: "normal", borderRadius: "50%", background: "var(--bad)" },
  ".cm-lintRange-error": {
    backgroundImage: "none",
    textDecoration: "underline wavy var(--bad) 1px",
    textUnderlineOffset: "4px",
  },
  ".cm-tooltip": { border: "0", borderRadius: "8px", background: "var(--raised)", boxShadow: "var(--shadow-high)" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": {
    minWidth: "160px",
    maxHeight: "224px",
    padding: "4px",
    fontFamily: "var(--mono)",
  },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "0 8px", borderRadius: "5px", lineHeight: "24px" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": { background: "var(--pressed)", color: "var(--text)" },
  ".cm-completionMatchedText": { color: "var(--accent-text)", textDecoration: "none" },
  ".cm-tooltip.cm-completionInfo": { margin: "0 4px", padding: "6px 10px" },
  ".cm-diagnostic": { maxWidth: "420px", padding: "6px 10px" },
  ".cm-diagnostic-error": { border: "0" },
});

/** The window's own colours, which follow its light or dark theme. */
export const theme = [look, variableColour, syntaxHighlighting(colours)];
