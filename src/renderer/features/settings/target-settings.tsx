import type { TargetInfo } from "../../../shared/methods/targets";
import { Button } from "../../kit/buttons";
import { FormDialog } from "../../kit/dialog";
import { Failed } from "../../kit/empty";
import { call, windowCall } from "../../state/bridge";
import { closePane, loadPane, showPane } from "../../state/pane-store";
import { repair } from "../../state/pane-tasks";
import { showStatus } from "../../state/status-store";
import { useQuery } from "../../state/use-query";
import { closeDialog, openDialog } from "../../state/view-store";
import { ConfigForm } from "./config-form";
import { Doctor } from "./doctor";
import { Setting } from "./setting";
import { Verify } from "./verify";

const removals = {
  sign_out: {
    action: "Sign out",
    ask: "Sign out of",
    done: "Signed out of",
    text: "Closes the pane and deletes the site's cookies and data.",
  },
  remove: {
    action: "Remove",
    ask: "Remove",
    done: "Removed",
    text: "Signs out and deletes these settings. Archived conversations stay.",
  },
};

function Removal({ method, target: { name, label } }: { method: keyof typeof removals; target: TargetInfo }) {
  const { action, ask, done, text } = removals[method];
  const submit = async () => {
    await closePane(name);
    await call(method, { target: name });
    showStatus({ text: `${done} ${label}` });
  };
  const confirm = (
    <FormDialog title={`${ask} ${label}?`} action={action} danger submit={submit} onClose={closeDialog}>
      <p>{text}</p>
    </FormDialog>
  );
  return (
    <Setting title={action} text={text}>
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
            In commands: <code>-t {name}</code>
          </p>
        </div>
        <Button onClick={() => showPane(name)}>Show its pane</Button>
      </header>
      {error !== undefined && <Failed title="Its settings can't be read" error={error} retry={retry} />}
      {value && <ConfigForm target={name} {...value} />}
      <Verify target={target} />
      <Doctor
        text="Checks the sign-in, the page and each selector."
        run={runDoctor}
        repair={(undo) => repair(name, undo)}
      />
      <div className="setting-group">
        <Removal method="sign_out" target={target} />
        {target.source === "config" && <Removal method="remove" target={target} />}
      </div>
    </>
  );
}
