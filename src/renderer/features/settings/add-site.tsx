import "./settings.css";
import { useState } from "react";
import { Button } from "../../kit/buttons";
import { Dialog, FormDialog } from "../../kit/dialog";
import { Field } from "../../kit/field";
import { WordedError } from "../../kit/problem";
import { hostOf, withScheme } from "../../kit/wording";
import { call, onEvent } from "../../state/bridge";
import { labelOf, showPane, usePanes } from "../../state/pane-store";
import { reportFailure } from "../../state/status-store";
import { closeDialog, openDialog } from "../../state/view-store";
import { PresetList } from "./preset-list";

/** Derives a new target's name, as used with `-t`, from the label that the person typed. */
function targetFor(label: string): string {
  const name = label
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .replace(/[^a-z0-9]+/g, "-")
    .replace(/^-|-$/g, "");
  const isTaken = (wanted: string) => usePanes.getState().targets.some((other) => other.name === wanted);
  if (name && isTaken(name)) throw new WordedError(`There is a site called ${name} already. Choose another name.`);
  let free = name || "site";
  for (let number = 2; isTaken(free); number++) free = `site-${number}`;
  return free;
}

function SecondAccount() {
  const targets = usePanes((panes) => panes.targets);
  const presets = targets.filter((one) => one.source === "preset" || one.extends === one.name);
  const [preset, setPreset] = useState(presets[0]?.name ?? "");
  const [typed, setTyped] = useState<string>();
  const label = typed ?? `${labelOf(preset)} work`;
  const submit = async () => {
    const target = targetFor(label);
    await call("init", { target, extends: preset });
    await rename(target, label);
    showPane(target);
  };
  return (
    <FormDialog title="Add a second account" action="Add" submit={submit} onClose={closeDialog}>
      <Field label="Site">
        {(control) => (
          <select {...control} data-first value={preset} onChange={(event) => setPreset(event.target.value)}>
            {presets.map(({ name, label }) => (
              <option key={name} value={name}>
                {label}
              </option>
            ))}
          </select>
        )}
      </Field>
      <Field label="Name" hint="It gets a pane and a sign-in of its own.">
        {(control) => <input {...control} required value={label} onChange={(event) => setTyped(event.target.value)} />}
      </Field>
    </FormDialog>
  );
}

async function rename(target: string, label: string): Promise<void> {
  await call("config.set", { target, config: { ...(await call("config.get", { target })).own, label } });
}

/** Resolves once the site has a pane, where the person may have to sign in before its composer can be found. */
async function addByAddress(label: string, url: string): Promise<void> {
  const target = targetFor(label);
  const opened = Promise.withResolvers<void>();
  const stopListening = onEvent((event) => event.type === "pane" && event.pane.name === target && opened.resolve());
  const adding = call("add", { target, url: withScheme(url) });
  await Promise.race([adding, opened.promise]).finally(stopListening);
  showPane(target);
  reportFailure(adding.finally(() => rename(target, label)));
}

function AnySite() {
  const [url, setUrl] = useState("");
  const [typed, setTyped] = useState<string>();
  const label = typed ?? hostOf(withScheme(url.trim())) ?? "";
  return (
    <FormDialog
      title="Add any chat site"
      action="Add"
      submit={() => addByAddress(label, url.trim())}
      onClose={closeDialog}
    >
      <Field label="Address" hint="The page where a new chat starts. The rest is learned from your first prompt.">
        {(control) => (
          <input {...control} data-first required value={url} onChange={(event) => setUrl(event.target.value)} />
        )}
      </Field>
      <Field label="Name">
        {(control) => <input {...control} required value={label} onChange={(event) => setTyped(event.target.value)} />}
      </Field>
    </FormDialog>
  );
}

export default function AddSite() {
  return (
    <Dialog title="Add a site" onClose={closeDialog}>
      <div className="dialog-body">
        <p className="muted">You sign in on the site's own page, with your own account.</p>
        <PresetList />
      </div>
      <footer className="bar foot add-others">
        <Button onClick={() => openDialog(<AnySite />)}>Any other site…</Button>
        <Button onClick={() => openDialog(<SecondAccount />)}>A second account…</Button>
      </footer>
    </Dialog>
  );
}
