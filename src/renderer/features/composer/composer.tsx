import "./composer.css";
import { ArrowUp, Check, Columns2, FileText, Layers, Paperclip, Square, X } from "lucide-react";
import { useRef, type ClipboardEvent, type KeyboardEvent } from "react";
import { useShallow } from "zustand/react/shallow";
import { Button, IconButton, useFilePicker } from "../../kit/buttons";
import { useFileDrop } from "../../kit/file-drop";
import { fileNameOf } from "../../kit/wording";
import { pathOf } from "../../state/bridge";
import { runCommand } from "../../state/commands";
import { editDraft, emptyPrompt, send, stopAll, useExchanges } from "../../state/exchange-store";
import { changeLayout, labelOf, usePanes } from "../../state/pane-store";
import { reportFailure } from "../../state/status-store";
import { useFocusRequest } from "../../state/use-focus-request";
import { Failures } from "./failures";
import { useTemplateMenu } from "./template-menu";
import { isFilledIn, TemplateValues } from "./template-values";

function attach(files: File[]): void {
  const add = (paths: string[]) =>
    editDraft({ files: [...new Set([...useExchanges.getState().draft.files, ...paths])] });
  reportFailure(Promise.all(files.map(pathOf)).then(add));
}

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
    const { sentPrompts } = useExchanges.getState();
    const at = sentPrompts.indexOf(value);
    const untouched = at >= 0 && selectionStart === value.length;
    const up = event.key === "ArrowUp" && (selectionEnd === 0 || untouched);
    const down = event.key === "ArrowDown" && untouched;
    if ((!up && !down) || event.shiftKey) return;
    if (at < 0) draft.current = value;
    const text = up ? sentPrompts[(at < 0 ? sentPrompts.length : at) - 1] : (sentPrompts[at + 1] ?? draft.current);
    if (text === undefined) return;
    event.preventDefault();
    editDraft({ text });
  };
}

function Recipients({ chosen }: { chosen: string[] }) {
  const { open, visible, recipients } = usePanes();
  return (
    <div className="recipients grow" role="group" aria-label="Send to">
      {[...new Set([...visible, ...open])].map((target) => (
        <button
          key={target}
          className="chip"
          aria-pressed={chosen.includes(target)}
          onClick={() => changeLayout({ recipients: { ...recipients, [target]: !chosen.includes(target) } })}
        >
          {chosen.includes(target) && <Check aria-hidden />}
          <span className="clip">{labelOf(target)}</span>
        </button>
      ))}
    </div>
  );
}

function Attachments({ files }: { files: string[] }) {
  return (
    <ul className="attachments plain-list" aria-label="Attachments">
      {files.map((path) => (
        <li key={path} className="row" title={path}>
          <FileText aria-hidden className="muted" />
          <span className="clip">{fileNameOf(path)}</span>
          <IconButton
            icon={X}
            label={`Remove ${fileNameOf(path)}`}
            onClick={() => editDraft({ files: files.filter((other) => other !== path) })}
          />
        </li>
      ))}
    </ul>
  );
}

function placeholderFor([first, ...others]: string[]): string {
  if (first === undefined) return "Choose a pane to send to";
  if (others.length === 1) return "Ask both at once…";
  return others.length > 0 ? `Ask all ${others.length + 1} at once…` : `Ask ${labelOf(first)}…`;
}

export function Composer() {
  const draft = useExchanges((exchanges) => exchanges.draft);
  const comparing = useExchanges((exchanges) => exchanges.comparing);
  const asking = useExchanges(({ latest }) =>
    Object.values(latest).some(({ status, prompt }) => prompt && status === "running"),
  );
  const replying = usePanes(({ live }) => Object.values(live).some(({ state }) => state === "replying"));
  const blocksShown = usePanes((panes) => panes.side === "blocks");
  const chosen = usePanes(
    useShallow(({ open, visible, recipients }) => open.filter((name) => recipients[name] ?? visible.includes(name))),
  );
  const ref = useFocusRequest<HTMLTextAreaElement>("composer");
  const picker = useFilePicker(attach);
  const drop = useFileDrop(attach);
  const browseHistory = usePromptHistory();
  const templates = useTemplateMenu(draft);
  const canSend = chosen.length > 0 && (draft.template ? isFilledIn(draft) : draft.text.trim() !== "");

  const submit = () => {
    if (!canSend) return;
    send(chosen, draft);
    editDraft(emptyPrompt);
    ref.current?.focus();
  };
  const onKeyDown = (event: KeyboardEvent<HTMLTextAreaElement>) => {
    if (event.nativeEvent.isComposing || templates.takesKey(event)) return;
    if (event.key !== "Enter" || event.shiftKey) return browseHistory(event);
    event.preventDefault();
    submit();
  };

  return (
    <section className="card composer drop-zone" aria-label="Composer" {...drop}>
      <Failures />
      {templates.menu}
      {draft.template && (
        <TemplateValues template={draft.template} params={draft.params} onDone={() => ref.current?.focus()} />
      )}
      {draft.files.length > 0 && <Attachments files={draft.files} />}
      <textarea
        ref={ref}
        aria-label="Prompt"
        placeholder={placeholderFor(chosen)}
        value={draft.text}
        onChange={(event) => editDraft({ text: event.target.value })}
        onKeyDown={onKeyDown}
        onPaste={onPaste}
        {...templates.inputProps}
      />
      <div className="composer-tools">
        <IconButton icon={Paperclip} label="Attach files" onClick={picker.pick} />
        {picker.input}
        <Recipients chosen={chosen} />
        <Button look="quiet" icon={Columns2} aria-pressed={comparing} onClick={() => runCommand("compare")}>
          <span>Compare</span>
        </Button>
        <Button look="quiet" icon={Layers} aria-pressed={blocksShown} onClick={() => runCommand("blocks")}>
          <span>Blocks</span>
        </Button>
        {(asking || replying) && (
          <Button icon={Square} onClick={stopAll}>
            Stop
          </Button>
        )}
        <Button look="primary" icon={ArrowUp} disabled={!canSend} onClick={submit}>
          Send
        </Button>
      </div>
    </section>
  );
}
