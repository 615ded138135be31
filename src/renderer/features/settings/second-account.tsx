import { useState } from "react";
import { FormDialog } from "../../kit/dialog";
import { Field } from "../../kit/field";
import { call } from "../../state/bridge";
import { labelOf, showPane, usePanes, useSites } from "../../state/pane-store";
import { closeDialog } from "../../state/view-store";
import { nameProblem, targetFor } from "./site-checks";
import { text } from "./text";

export function SecondAccount({ of }: { of?: string }) {
  const sites = usePanes((panes) => panes.targets).filter(({ base_url }) => base_url);
  const inUse = useSites().find((site) => sites.some(({ name }) => name === site));
  const [first, setFirst] = useState(of ?? inUse ?? sites[0]?.name ?? "");
  const [typed, setTyped] = useState<string>();
  const [problem, setProblem] = useState<string>();
  const label = typed ?? text.add.secondName(labelOf(first));
  const submit = async () => {
    const found = nameProblem(label);
    setProblem(found);
    if (found) return false;
    const target = targetFor(label);
    await call("init", { target, copy: first, label });
    return showPane(target);
  };
  return (
    <FormDialog title={text.add.secondTitle} action={text.add.add} submit={submit} onClose={closeDialog}>
      <Field label={text.add.site}>
        {(control) => (
          <select {...control} data-first value={first} onChange={(event) => setFirst(event.target.value)}>
            {sites.map(({ name, label }) => (
              <option key={name} value={name}>
                {label}
              </option>
            ))}
          </select>
        )}
      </Field>
      <Field label={text.form.name} hint={text.add.secondHint} problem={problem}>
        {(control) => <input {...control} value={label} onChange={(event) => setTyped(event.target.value)} />}
      </Field>
    </FormDialog>
  );
}
