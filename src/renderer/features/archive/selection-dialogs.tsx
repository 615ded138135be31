import { useState } from "react";
import type { Params } from "../../../shared/methods";
import { FormDialog } from "../../kit/dialog";
import { Field } from "../../kit/field";
import { pluralize } from "../../kit/wording";
import { deleteConversations } from "../../state/archive-store";
import { call, windowCall } from "../../state/bridge";
import { startJob } from "../../state/job-store";
import { showStatus } from "../../state/status-store";
import { closeDialog } from "../../state/view-store";

type Format = Params<"export">["format"];

export function ExportDialog({ ids }: { ids: string[] }) {
  const [format, setFormat] = useState<Format>("md");
  const submit = async () => {
    const out = await windowCall("pickFolder", "Export to");
    return out ? startJob((options) => call("export", { ids, out, format }, options)) : false;
  };
  return (
    <FormDialog
      title={`Export ${pluralize(ids.length, "conversation")}`}
      action="Choose a folder…"
      submit={submit}
      onClose={closeDialog}
    >
      <Field label="Format" hint="Code, artifacts and images are written as files too.">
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
    const deleted = await deleteConversations(ids);
    showStatus({ text: `Deleted ${pluralize(deleted, "conversation")}` });
  };
  return (
    <FormDialog
      title={`Delete ${pluralize(ids.length, "conversation")}?`}
      action="Delete"
      danger
      submit={submit}
      onClose={closeDialog}
    >
      <p>This can't be undone. Only the archive on this computer changes; the site keeps its own copy.</p>
    </FormDialog>
  );
}
