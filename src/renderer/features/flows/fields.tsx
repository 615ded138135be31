import { useState, type ComponentProps } from "react";
import { FormDialog } from "../../kit/dialog";
import { Field } from "../../kit/field";
import { demo, labelOf, useSites } from "../../state/pane-store";
import { closeDialog } from "../../state/view-store";
import { text } from "./text";

type TextFieldOptions = ComponentProps<"input"> & { hint?: string; "data-first"?: boolean };

/** A required field's value, and the field to render. */
export function useTextField(label: string, { hint, defaultValue = "", ...input }: TextFieldOptions = {}) {
  const [value, setValue] = useState(String(defaultValue));
  const field = (
    <Field label={label} hint={hint}>
      {(control) => (
        <input {...control} required {...input} value={value} onChange={(event) => setValue(event.target.value)} />
      )}
    </Field>
  );
  return [value, field] as const;
}

/** Fields for what a run has to be given: each variable that has no default, and a site if none is named. */
export function useRunFields(inputs: string[], needsTarget: boolean) {
  const own = useSites();
  const sites = own.length > 0 ? own : [demo];
  const [values, setValues] = useState<ReadonlyMap<string, string>>(new Map());
  const [target, setTarget] = useState(sites[0]);
  const fields = (
    <>
      {inputs.map((name, at) => (
        <Field key={name} label={name}>
          {(control) => (
            <textarea
              {...control}
              required
              data-first={at === 0 || undefined}
              value={values.get(name) ?? ""}
              onChange={(event) => setValues(new Map(values).set(name, event.target.value))}
            />
          )}
        </Field>
      ))}
      {needsTarget && (
        <Field label={text.site}>
          {(control) => (
            <select {...control} value={target} onChange={(event) => setTarget(event.target.value)}>
              {sites.map((site) => (
                <option key={site} value={site}>
                  {labelOf(site)}
                </option>
              ))}
            </select>
          )}
        </Field>
      )}
    </>
  );
  const vars = Object.fromEntries(inputs.map((name) => [name, values.get(name) ?? ""]));
  return { vars, target: needsTarget ? target : undefined, fields };
}

interface ConfirmProps {
  title: string;
  consequence: string;
  action?: string;
  run: () => Promise<unknown>;
}

/** Asks before something that can't be undone. */
export function ConfirmDialog({ title, consequence, action = text.delete, run }: ConfirmProps) {
  return (
    <FormDialog title={title} action={action} danger submit={run} onClose={closeDialog}>
      <p>{consequence}</p>
    </FormDialog>
  );
}
