import { useState } from "react";
import { BridgeError } from "../../../shared/errors";
import { FormDialog } from "../../kit/dialog";
import { Field } from "../../kit/field";
import { call, pathOf, windowCall } from "../../state/bridge";
import { startJob } from "../../state/job-store";
import { labelOf, useSites } from "../../state/pane-store";
import { sync } from "../../state/pane-tasks";
import { closeDialog, goTo } from "../../state/view-store";

export function BatchDialog() {
  const sites = useSites();
  const [file, setFile] = useState<File>();
  const [template, setTemplate] = useState("");
  const [targets, setTargets] = useState<string[]>([]);
  const toggle = (site: string) =>
    setTargets(targets.includes(site) ? targets.filter((other) => other !== site) : [...targets, site]);
  const submit = async () => {
    if (!file || targets.length === 0) throw new BridgeError("E014", "Choose a file and at least one site.");
    const out = await windowCall("pickFolder", "Keep the replies in");
    if (!out) return false;
    const params = { file: await pathOf(file), out, targets, template: template.trim() ? template : undefined };
    await startJob((options) => call("batch", params, options));
    return goTo("jobs");
  };
  return (
    <FormDialog title="Run a batch" action="Choose a folder and start…" submit={submit} onClose={closeDialog}>
      <Field label="Prompts" hint="CSV, TSV or JSON Lines with a prompt column, or text with a prompt on each line.">
        {(control) => (
          <input {...control} data-first type="file" onChange={(event) => setFile(event.target.files?.[0])} />
        )}
      </Field>
      <Field label="Template" hint="Optional. Builds each prompt from the row's columns.">
        {(control) => (
          <textarea
            {...control}
            placeholder="Summarise {{title}}"
            value={template}
            onChange={(event) => setTemplate(event.target.value)}
          />
        )}
      </Field>
      <fieldset className="choices">
        <legend>Send to</legend>
        {sites.length === 0 && <p className="muted">Add a site first.</p>}
        {sites.map((site) => (
          <label key={site}>
            <input type="checkbox" checked={targets.includes(site)} onChange={() => toggle(site)} /> {labelOf(site)}
          </label>
        ))}
      </fieldset>
      <p className="small muted">Choosing an earlier batch's folder resumes it. Finished rows are not sent again.</p>
    </FormDialog>
  );
}

export function SyncDialog() {
  const sites = useSites();
  const [target, setTarget] = useState(sites[0] ?? "");
  const submit = () => sync(target).then(() => goTo("jobs"));
  return (
    <FormDialog title="Sync conversations" action="Sync" submit={submit} onClose={closeDialog}>
      <Field
        label="Site"
        hint="Reads the conversations in its sidebar into the archive, out of sight and at the site's pace."
      >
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
