import { useState } from "react";
import { Choices } from "../../kit/choices";
import { FormDialog } from "../../kit/dialog";
import { Field } from "../../kit/field";
import { WordedError } from "../../kit/problem";
import { call, pathOf, windowCall } from "../../state/bridge";
import { startJob } from "../../state/job-store";
import { labelOf, useSites } from "../../state/pane-store";
import { sync } from "../../state/pane-tasks";
import { closeDialog, goTo } from "../../state/view-store";
import { text } from "./text";

export function BatchDialog() {
  const sites = useSites();
  const [file, setFile] = useState<File>();
  const [template, setTemplate] = useState("");
  const [targets, setTargets] = useState<string[]>([]);
  const submit = async () => {
    if (!file || targets.length === 0) throw new WordedError(text.batchDialog.incomplete);
    const out = await windowCall("pickFolder", text.batchDialog.folder);
    if (!out) return false;
    const params = { file: await pathOf(file), out, targets, template: template.trim() ? template : undefined };
    await startJob((options) => call("batch", params, options));
    return goTo("jobs");
  };
  return (
    <FormDialog title={text.batch} action={text.batchDialog.start} submit={submit} onClose={closeDialog}>
      <Field label={text.batchDialog.prompts} hint={text.batchDialog.promptsHint}>
        {(control) => (
          <input {...control} data-first type="file" onChange={(event) => setFile(event.target.files?.[0])} />
        )}
      </Field>
      <Field label={text.batchDialog.template} hint={text.batchDialog.templateHint}>
        {(control) => (
          <textarea
            {...control}
            placeholder={text.batchDialog.example}
            value={template}
            onChange={(event) => setTemplate(event.target.value)}
          />
        )}
      </Field>
      <Choices legend={text.batchDialog.sendTo} names={sites} labelOf={labelOf} chosen={targets} onChange={setTargets}>
        {sites.length === 0 && <p className="muted">{text.batchDialog.noSites}</p>}
      </Choices>
      <p className="small muted">{text.batchDialog.resumes}</p>
    </FormDialog>
  );
}

export function SyncDialog() {
  const sites = useSites();
  const [target, setTarget] = useState(sites[0] ?? "");
  const submit = () => sync(target).then(() => goTo("jobs"));
  return (
    <FormDialog title={text.syncDialog.title} action={text.sync} submit={submit} onClose={closeDialog}>
      <Field label={text.syncDialog.site} hint={text.syncDialog.hint}>
        {(control) => (
          <select {...control} data-first required value={target} onChange={(event) => setTarget(event.target.value)}>
            {sites.map((site) => (
              <option key={site} value={site}>
                {labelOf(site)}
              </option>
            ))}
          </select>
        )}
      </Field>
    </FormDialog>
  );
}
