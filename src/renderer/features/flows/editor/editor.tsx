import { autocompletion, type CompletionSource } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { lintGutter, setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { EditorState, type Text } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { useEffect, useEffectEvent, useImperativeHandle, useRef, type Ref } from "react";
import type { FlowOutline } from "../../../../shared/methods/library";
import { language } from "../../../../shared/text/locale";
import { call } from "../../../state/bridge";
import { text as words } from "../text";
import { suggest, type Known } from "./suggestions";
import { theme } from "./theme";

export interface EditorHandle {
  goTo(line: number): void;
}

interface EditorProps {
  ref: Ref<EditorHandle>;
  text: string;
  problems: FlowOutline["problems"];
  onChange: (text: string) => void;
  onSave: () => void;
}

async function loadKnown(): Promise<Known> {
  const [vocabulary, targets, templates, credentials] = await Promise.all([
    call("flows.vocabulary", {}),
    call("targets", {}),
    call("templates.list", {}),
    // A locked vault tells no names.
    call("vault.list", {}).catch(() => []),
  ]);
  const names = (all: { name: string }[]) => all.map(({ name }) => name);
  return { vocabulary, targets: names(targets), templates: names(templates), credentials: names(credentials) };
}

function completion(): CompletionSource {
  let known: Promise<Known> | undefined;
  return async ({ state, pos, explicit }) => {
    const before = state.sliceDoc(0, pos);
    const { typed, options } = suggest(before, state.sliceDoc(pos, pos + 2), await (known ??= loadKnown()));
    // On an empty line an open list would take the Enter that was meant as a line break.
    if (typed === 0 && !explicit && !/(- |\{\{)$/.test(before)) return null;
    // The schema describes its keys only in English.
    return { from: pos - typed, options: language() === "en" ? options : options.map(({ info, ...rest }) => rest) };
  };
}

const lineAt = (doc: Text, line: number) => doc.line(Math.min(Math.max(line, 1), doc.lines));

function diagnosticOf(doc: Text, { line, message }: EditorProps["problems"][number]): Diagnostic {
  const { from, to, text } = lineAt(doc, line);
  return { from: from + text.length - text.trimStart().length, to, severity: "error", message };
}

export default function Editor({ ref, text, problems, onChange, onSave }: EditorProps) {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(undefined);
  const changed = useEffectEvent(onChange);
  const save = useEffectEvent(onSave);
  const initialText = useEffectEvent(() => text);

  useEffect(() => {
    // The window's policy forbids `style` elements. In a shadow root, CodeMirror uses a constructed sheet instead.
    const root = host.current?.shadowRoot ?? host.current?.attachShadow({ mode: "open" });
    const editor = new EditorView({
      parent: root,
      root,
      doc: initialText(),
      extensions: [
        lineNumbers(),
        lintGutter(),
        highlightActiveLine(),
        history(),
        yaml(),
        theme,
        autocompletion({ override: [completion()], icons: false }),
        keymap.of([{ key: "Mod-s", run: () => (save(), true) }, ...defaultKeymap, ...historyKeymap, indentWithTab]),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": words.flow.editor, tabindex: "0" }),
        EditorState.phrases.of({ Completions: words.flow.completions }),
        EditorView.updateListener.of(({ docChanged, state }) => docChanged && changed(state.doc.toString())),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, []);

  useEffect(() => {
    const doc = view.current?.state.doc;
    if (doc && doc.toString() !== text) view.current?.dispatch({ changes: { from: 0, to: doc.length, insert: text } });
  }, [text]);

  useEffect(() => {
    const state = view.current?.state;
    if (state)
      view.current?.dispatch(
        setDiagnostics(
          state,
          problems.map((problem) => diagnosticOf(state.doc, problem)),
        ),
      );
  }, [problems]);

  useImperativeHandle(ref, () => ({
    goTo(line) {
      if (!view.current) return;
      view.current.dispatch({ selection: { anchor: lineAt(view.current.state.doc, line).to }, scrollIntoView: true });
      view.current.focus();
    },
  }));

  return <div ref={host} />;
}
