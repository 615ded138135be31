import "./settings.css";
import { useState } from "react";
import { webAddressOf } from "../../../shared/web-address";
import { Button } from "../../kit/buttons";
import { Dialog, FormDialog } from "../../kit/dialog";
import { Field } from "../../kit/field";
import { hostOf } from "../../kit/wording";
import { call, onEvent } from "../../state/bridge";
import { showPane } from "../../state/pane-store";
import { reportFailure } from "../../state/status-store";
import { closeDialog, openDialog } from "../../state/view-store";
import { PresetList } from "./preset-list";
import { SecondAccount } from "./second-account";
import { nameProblem, targetFor, useAddressCheck } from "./site-checks";
import { text } from "./text";

/** Resolves once the site has a pane, where the person may have to sign in before its composer can be found. */
async function addByAddress(label: string, url: string): Promise<void> {
  const target = targetFor(label);
  const opened = Promise.withResolvers<void>();
  const stopListening = onEvent((event) => event.type === "pane" && event.pane.name === target && opened.resolve());
  const adding = call("add", { target, url, label });
  await Promise.race([adding, opened.promise]).finally(stopListening);
  reportFailure(adding);
  showPane(target);
}

function AnySite() {
  const [url, setUrl] = useState("");
  const [typed, setTyped] = useState<string>();
  const [problems, setProblems] = useState<{ url?: string; label?: string }>({});
  const address = useAddressCheck();
  const label = typed ?? hostOf(webAddressOf(url)) ?? "";
  const submit = async () => {
    const found = { url: await address.problemWith(url), label: webAddressOf(url) && nameProblem(label) };
    setProblems(found);
    return found.url || found.label ? false : addByAddress(label, url);
  };
  const action = address.isDoubted(url) ? text.add.anyway : text.add.add;
  return (
    <FormDialog title={text.add.otherTitle} action={action} submit={submit} onClose={closeDialog}>
      <Field label={text.form.address} hint={text.add.addressHint} problem={problems.url}>
        {(control) => <input {...control} data-first value={url} onChange={(event) => setUrl(event.target.value)} />}
      </Field>
      <Field label={text.form.name} problem={problems.label}>
        {(control) => <input {...control} value={label} onChange={(event) => setTyped(event.target.value)} />}
      </Field>
    </FormDialog>
  );
}

export default function AddSite() {
  return (
    <Dialog title={text.addSite} onClose={closeDialog}>
      <div className="dialog-body">
        <p className="muted">{text.add.intro}</p>
        <PresetList />
      </div>
      <footer className="bar foot add-others">
        <Button onClick={() => openDialog(<AnySite />)}>{text.add.other}</Button>
        <Button onClick={() => openDialog(<SecondAccount />)}>{text.add.second}</Button>
      </footer>
    </Dialog>
  );
}
