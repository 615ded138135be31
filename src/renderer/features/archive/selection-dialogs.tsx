import { useState } from "react";
import type { Params } from "../../../shared/methods";
import { FormDialog } from "../../kit/dialog";
import { Field } from "../../kit/field";
import { originalWords } from "../../kit/problem";
import { deleteConversations } from "../../state/archive-store";
import { call, windowCall } from "../../state/bridge";
import { startJob } from "../../state/job-store";
import { showStatus } from "../../state/status-store";
import { closeDialog } from "../../state/view-store";
import { text } from "./text";

type Format = Params<"export">["format"];

export function ExportDialog({ ids }: { ids: string[] }) {
  const [format, setFormat] = useState<Format>("md");
  const submit = async () => {
    const out = await windowCall("pickFolder", text.exporting.picker);
    return out ? startJob((options) => call("export", { ids, out, format }, options)) : false;
  };
  return (
    <FormDialog
      title={text.exporting.title(ids.length)}
      action={text.exporting.action}
      submit={submit}
      onClose={closeDialog}
    >
      <Field label={text.exporting.format} hint={text.exporting.hint}>
        {(control) => (
          <select {...control} data-first value={format} onChange={(event) => setFormat(event.target.value as Format)}>
            <option value="md">Markdown</option>
            <option value="html">HTML</option>
            <option value="json">JSON</option>
          </select>
        )}
      </Field>
    </FormDialog>
  );
}

export function DeleteDialog({ ids }: { ids: string[] }) {
  const submit = async () => {
    const { count, warnings } = await deleteConversations(ids);
    const warning = originalWords(warnings.join(" "));
    showStatus({
      text: [text.deleting.done(count), warning].filter(Boolean).join(". "),
      problem: warning !== undefined,
    });
  };
  return (
    <FormDialog
      title={text.deleting.title(ids.length)}
      action={text.deleting.action}
      danger
      submit={submit}
      onClose={closeDialog}
    >
      <p>{text.deleting.warning}</p>
    </FormDialog>
  );
}
