import type { TargetInfo } from "../../../shared/methods/targets";
import { Button } from "../../kit/buttons";
import { FormDialog } from "../../kit/dialog";
import { Failed } from "../../kit/empty";
import { call, windowCall } from "../../state/bridge";
import { closePane, loadPane, showPane } from "../../state/pane-store";
import { repair } from "../../state/pane-tasks";
import { showStatus } from "../../state/status-store";
import { useQuery } from "../../state/use-query";
import { closeDialog, editTarget, openDialog, setSaveChanges } from "../../state/view-store";
import { text as checkText } from "./check-text";
import { ConfigForm } from "./config-form";
import { Doctor } from "./doctor";
import { SecondAccount } from "./second-account";
import { Setting } from "./setting";
import { text } from "./text";
import { Verify } from "./verify";

function Removal({ method, target: { name, label } }: { method: "sign_out" | "remove"; target: TargetInfo }) {
  const { action, ask, done, hint } = text[method];
  const submit = async () => {
    await closePane(name);
    await call(method, { target: name });
    if (method === "remove") {
      setSaveChanges(undefined);
      editTarget();
    }
    showStatus({ text: done(label) });
  };
  const confirm = (
    <FormDialog title={ask(label)} action={action} danger submit={submit} onClose={closeDialog}>
      <p>{hint}</p>
    </FormDialog>
  );
  return (
    <Setting title={action} text={hint}>
      <Button look="danger" onClick={() => openDialog(confirm)}>
        {action}…
      </Button>
    </Setting>
  );
}

export function TargetSettings({ target }: { target: TargetInfo }) {
  const { name, label } = target;
  const { value, error, retry } = useQuery(
    name,
    async () => ({ config: await call("config.get", { target: name }), parts: await windowCall("configParts") }),
    ({ type }) => type === "targets_changed",
  );
  const runDoctor = async () => {
    await loadPane(name);
    return call("doctor", { target: name });
  };
  return (
    <>
      <header className="row">
        <div className="grow">
          <h2 className="clip">{label}</h2>
          <p className="muted">
            {text.inCommands} <code>-t {name}</code>
          </p>
        </div>
        <Button onClick={() => showPane(name)}>{text.showPane}</Button>
      </header>
      {error !== undefined && <Failed title={text.unreadable} error={error} retry={retry} />}
      {value && <ConfigForm target={name} {...value} />}
      <Verify target={target} />
      <Doctor hint={checkText.siteHint} run={runDoctor} repair={(undo) => repair(name, undo)} />
      <div className="setting-group">
        {target.base_url && (
          <Setting title={text.second.title} text={text.add.secondHint}>
            <Button onClick={() => openDialog(<SecondAccount of={name} />)}>{text.second.add}</Button>
          </Setting>
        )}
        {!target.app && <Removal method="sign_out" target={target} />}
        <Removal method="remove" target={target} />
      </div>
    </>
  );
}
