import { useState } from "react";
import type { Params } from "../../shared/methods";
import { call, windowCall } from "../bridge";
import { startJob } from "../jobs/job-store";
import { Field, FormDialog } from "../kit/dialog";
import { count } from "../kit/wording";
import { closeDialog, report } from "../shell/shell-store";
import { select, useArchive } from "./archive-store";

type Format = Params<"export">["format"];

export function ExportDialog({ ids }: { ids: string[] }) {
  const [format, setFormat] = useState<Format>("md");
  const submit = async () => {
    const out = await windowCall("pickFolder", "Export to");
    return out ? startJob((options) => call("export", { ids, out, format }, options)) : false;
  };
  return (
    <FormDialog
      title={`Export ${count(ids.length, "conversation")}`}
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
    const { deleted } = await call("history.delete", { ids });
    const { reading, selected } = useArchive.getState();
    const gone = new Set(ids);
    if (reading && gone.has(reading)) useArchive.setState({ reading: undefined });
    select([...selected].filter((id) => !gone.has(id)));
    report({ text: `Deleted ${count(deleted.length, "conversation")}` });
  };
  return (
    <FormDialog
      title={`Delete ${count(ids.length, "conversation")}?`}
      action="Delete"
      danger
      submit={submit}
      onClose={closeDialog}
    >
      <p>This can't be undone. Only the archive on this computer changes; the site keeps its own copy.</p>
    </FormDialog>
  );
}
