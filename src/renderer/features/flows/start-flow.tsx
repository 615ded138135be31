import type { SavedFlow } from "../../../shared/methods/library";
import { FormDialog } from "../../kit/dialog";
import { WordedError } from "../../kit/problem";
import { call } from "../../state/bridge";
import { startJob } from "../../state/job-store";
import { closeDialog, openDialog } from "../../state/view-store";
import { useRunFields, useTextField } from "./fields";
import { text } from "./text";

interface RunRequest {
  flow: SavedFlow;
  target?: string;
  vars?: Record<string, string>;
}

const begin = ({ flow: { path, out }, target, vars }: RunRequest) =>
  startJob((options) => call("run", { files: [path], out, target, vars, screenshots: true }, options));

function RunDialog({ flow, target, locked }: RunRequest & { locked: boolean }) {
  const given = useRunFields(flow.inputs, flow.needs_target && target === undefined);
  const [password, passwordField] = useTextField(text.secrets.master, { type: "password", "data-first": true });
  const submit = async () => {
    if (locked) await call("vault.unlock", { password });
    await begin({ flow, target: target ?? given.target, vars: given.vars });
  };
  return (
    <FormDialog title={text.flow.runTitle(flow.name)} action={text.flow.run} submit={submit} onClose={closeDialog}>
      {given.fields}
      {locked && passwordField}
    </FormDialog>
  );
}

/** Runs a saved flow, after asking for whatever it lacks: variables, a site, or the master password. */
export async function startFlow(name: string, target?: string): Promise<void> {
  const flow = (await call("flows.list", {})).find((saved) => saved.name === name);
  if (!flow || flow.problems.length > 0) throw new WordedError(text.flow.mendFirst);
  const locked = flow.credentials.length > 0 && (await call("vault.status", {})).state === "locked";
  if (locked || flow.inputs.length > 0 || (flow.needs_target && target === undefined))
    openDialog(<RunDialog flow={flow} target={target} locked={locked} />);
  else await begin({ flow, target });
}
