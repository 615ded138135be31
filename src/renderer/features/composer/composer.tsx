import "./composer.css";
import { ArrowUp, FileText, Layers, Paperclip, Square, X } from "lucide-react";
import { useEffect, useRef, type ClipboardEvent, type KeyboardEvent } from "react";
import { Button, IconButton, useFilePicker } from "../../kit/buttons";
import { useFileDrop } from "../../kit/file-drop";
import { fileNameOf } from "../../kit/wording";
import { runCommand } from "../../state/commands";
import { attachFiles, dismissRefusals, editDraft, emptyDraft, useDraft } from "../../state/draft-store";
import { send, stopAll, useExchanges } from "../../state/exchange-store";
import { labelOf, usePanes } from "../../state/pane-store";
import { isRunning } from "../../state/rounds";
import { useRecipients } from "../../state/session-store";
import { reportFailure } from "../../state/status-store";
import { useFocusRequest } from "../../state/use-focus-request";
import { Failures } from "./failures";
import { Recipients } from "./recipients";
import { useTemplateMenu } from "./template-menu";
import { isFilledIn, TemplateValues } from "./template-values";
import { text } from "./text";

const attach = (files: File[]) => reportFailure(attachFiles(files));

function onPaste(event: ClipboardEvent): void {
  const { files, types } = event.clipboardData;
  // An office program puts a picture of the copied text on the clipboard too.
  if (files.length === 0 || (types.includes("text/plain") && types.includes("text/html"))) return;
  event.preventDefault();
  attach([...files]);
}

/** Up, at the start of the text, steps back through earlier prompts. Down steps forward, and ends at the draft. */
function usePromptHistory() {
  const draft = useRef("");
  return (event: KeyboardEvent<HTMLTextAreaElement>) => {
    const { value, selectionStart, selectionEnd } = event.currentTarget;
    const { earlier } = useDraft.getState();
    const at = earlier.indexOf(value);
    const untouched = at >= 0 && selectionStart === value.length;
    const up = event.key === "ArrowUp" && (selectionEnd === 0 || untouched);
    const down = event.key === "ArrowDown" && untouched;
    if ((!up && !down) || event.shiftKey) return;
    if (at < 0) draft.current = value;
    const wanted = up ? earlier[(at < 0 ? earlier.length : at) - 1] : (earlier[at + 1] ?? draft.current);
    if (wanted === undefined) return;
    event.preventDefault();
    editDraft({ text: wanted });
  };
}

function Attachments({ files }: { files: string[] }) {
  return (
    <ul className="attachments plain-list" aria-label={text.attachments}>
      {files.map((path) => (
        <li key={path} className="row" title={path}>
          <FileText aria-hidden className="muted" />
          <span className="clip">{fileNameOf(path)}</span>
          <IconButton
            icon={X}
            label={text.remove(fileNameOf(path))}
            onClick={() => editDraft({ files: files.filter((other) => other !== path) })}
          />
        </li>
      ))}
    </ul>
  );
}

function placeholderFor([first, ...others]: string[]): string {
  if (first === undefined) return text.choosePane;
  if (others.length === 1) return text.askBoth;
  return others.length > 0 ? text.askAll(others.length + 1) : text.askOne(labelOf(first));
}

export function Composer() {
  const draft = useDraft((drafts) => drafts.draft);
  const asking = useExchanges(({ rounds = [] }) => rounds.some(({ exchanges }) => exchanges.some(isRunning)));
  const replying = usePanes(({ live }) => Object.values(live).some(({ state }) => state === "replying"));
  const blocksShown = usePanes((panes) => panes.side === "blocks");
  const { offered, ticked } = useRecipients();
  const ref = useFocusRequest<HTMLTextAreaElement>("composer");
  // A draft that has come back is continued at its end.
  useEffect(() => ref.current?.setSelectionRange(ref.current.value.length, ref.current.value.length), [ref]);
  const picker = useFilePicker(attach);
  const drop = useFileDrop(attach);
  const browseHistory = usePromptHistory();
  const templates = useTemplateMenu(draft);
  const canSend =
    ticked.length > 0 && (draft.template ? isFilledIn(draft) : draft.text.trim() !== "" || draft.files.length > 0);

  const submit = () => {
    if (!canSend) return;
    send(ticked, draft);
    editDraft(emptyDraft);
    dismissRefusals();
    ref.current?.focus();
  };
  const onKeyDown = (event: KeyboardEvent<HTMLTextAreaElement>) => {
    if (event.nativeEvent.isComposing || templates.takesKey(event)) return;
    if (event.key !== "Enter" || event.shiftKey) return browseHistory(event);
    event.preventDefault();
    submit();
  };

  return (
    <section className="card composer drop-zone" aria-label={text.composer} {...drop}>
      <Failures />
      {templates.menu}
      {draft.template && (
        <TemplateValues template={draft.template} params={draft.params} onDone={() => ref.current?.focus()} />
      )}
      {draft.files.length > 0 && <Attachments files={draft.files} />}
      <textarea
        ref={ref}
        aria-label={text.prompt}
        placeholder={placeholderFor(ticked)}
        value={draft.text}
        onChange={(event) => editDraft({ text: event.target.value })}
        onKeyDown={onKeyDown}
        onPaste={onPaste}
        {...templates.inputProps}
      />
      <div className="composer-tools">
        <IconButton icon={Paperclip} label={text.attach} onClick={picker.pick} />
        {picker.input}
        <Recipients offered={offered} ticked={ticked} />
        <Button look="quiet" icon={Layers} aria-pressed={blocksShown} onClick={() => runCommand("blocks")}>
          <span>{text.blocks}</span>
        </Button>
        {(asking || replying) && (
          <Button icon={Square} onClick={stopAll}>
            {text.stop}
          </Button>
        )}
        <Button look="primary" icon={ArrowUp} disabled={!canSend} onClick={submit}>
          {text.send}
        </Button>
      </div>
    </section>
  );
}
