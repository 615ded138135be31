import { useState, type KeyboardEvent } from "react";
import { Choices } from "../kit/choices";
import { FormDialog } from "../kit/dialog";
import { Field } from "../kit/field";
import { WordedError } from "../kit/problem";
import { send } from "../state/exchange-store";
import { labelOf, showTogether, usePanes, useSites } from "../state/pane-store";
import { newChat, setComparing } from "../state/session-store";
import { closeDialog } from "../state/view-store";
import { text } from "./text";

function submitOnEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
  event.preventDefault();
  event.currentTarget.form?.requestSubmit();
}

/** One question in a new chat. It leaves the composer's draft alone. */
export default function QuickAsk() {
  const sites = useSites();
  const [prompt, setPrompt] = useState("");
  const [targets, setTargets] = useState(() => {
    const { recipients, visible } = usePanes.getState();
    return sites.filter((site) => recipients[site] ?? visible.includes(site));
  });
  const submit = async () => {
    if (!prompt.trim() || targets.length === 0) throw new WordedError(text.quickAsk.incomplete);
    showTogether(targets);
    newChat();
    setComparing(true);
    send(targets, { text: prompt, files: [] });
  };
  return (
    <FormDialog title={text.quickAsk.title} action={text.quickAsk.send} submit={submit} onClose={closeDialog}>
      <Field label={text.quickAsk.prompt} hint={text.quickAsk.hint}>
        {(control) => (
          <textarea
            {...control}
            className="input quick-ask"
            data-first
            value={prompt}
            onChange={(event) => setPrompt(event.target.value)}
            onKeyDown={submitOnEnter}
          />
        )}
      </Field>
      <Choices legend={text.quickAsk.sendTo} names={sites} labelOf={labelOf} chosen={targets} onChange={setTargets} />
    </FormDialog>
  );
}
