import { BadgeCheck, CircleCheck, CircleHelp, CircleMinus, CircleX } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { messageOf } from "../../../shared/errors";
import type { Result } from "../../../shared/methods";
import type { TargetInfo } from "../../../shared/methods/targets";
import { abilityLabels, verdictOf, verifyPrompts } from "../../../shared/abilities";
import { withWindowAdvice } from "../../kit/advice";
import { Button } from "../../kit/buttons";
import { FormDialog } from "../../kit/dialog";
import { call } from "../../state/bridge";
import { loadPane } from "../../state/pane-store";
import { repair } from "../../state/pane-tasks";
import { reportFailure } from "../../state/status-store";
import { closeDialog, openDialog } from "../../state/view-store";
import { Setting } from "./setting";

const icons = { passed: CircleCheck, failed: CircleX, not_offered: CircleMinus, not_proved: CircleHelp };

type State =
  | { phase: "idle"; problem?: string }
  | { phase: "running"; step: string }
  | { phase: "done"; result: Result<"verify">; repaired: boolean };

function Findings({ result: { checks, repairs, report_path } }: { result: Result<"verify"> }) {
  return (
    <div>
      <ul className="plain-list checks findings" aria-label="Abilities">
        {checks.map(({ ability, status, message, parts }) => {
          const Icon = icons[status];
          return (
            <li key={ability} data-status={status}>
              <Icon aria-hidden />
              <span>{abilityLabels[ability]}</span>
              <span>{status.replace("_", " ")}</span>
              <span className="muted">
                {parts.length > 0 && ability !== "selectors" && `Look at ${parts.join(", ")}. `}
                {withWindowAdvice(message)}
              </span>
            </li>
          );
        })}
      </ul>
      {repairs.map(({ part, to }) => (
        <p key={part} className="verify-note small muted">
          Repair for {part}: <code>{to[0] ?? "not set"}</code>
        </p>
      ))}
      {report_path && (
        <p className="verify-note small muted">
          For a bug report, without personal text: <code>{report_path}</code>
        </p>
      )}
    </div>
  );
}

export function Verify({ target: { name, label, verified } }: { target: TargetInfo }) {
  const [state, setState] = useState<State>({ phase: "idle" });
  const running = useRef<AbortController>(undefined);
  useEffect(() => () => running.current?.abort(), []);

  const run = async () => {
    const { signal } = (running.current = new AbortController());
    setState({ phase: "running", step: "Sending the first prompt…" });
    try {
      await loadPane(name);
      const result = await call(
        "verify",
        { target: name },
        {
          signal,
          progress: (update) => update.type === "step" && setState({ phase: "running", step: update.message }),
        },
      );
      setState({ phase: "done", result, repaired: false });
    } catch (error) {
      setState({ phase: "idle", problem: signal.aborted ? undefined : withWindowAdvice(messageOf(error)) });
    }
  };
  const question = (
    <FormDialog
      title={`Verify ${label}?`}
      action="Send the prompts"
      submit={async () => void run()}
      onClose={closeDialog}
    >
      <p>This sends up to {verifyPrompts} short prompts and a small test file, in new chats on your account.</p>
    </FormDialog>
  );
  const toggleRepair = async (done: State & { phase: "done" }) => {
    await (done.repaired ? repair(name, true) : call("verify.repair", { target: name }));
    setState({ ...done, repaired: !done.repaired });
  };
  const latest = verified ? `Latest: ${verdictOf(verified)}, ${new Date(verified.time).toLocaleDateString()}.` : "";
  return (
    <div className="setting-group">
      <Setting title="Verify" text={state.phase === "running" ? state.step : `Tries each ability for real. ${latest}`}>
        {state.phase === "done" && state.result.repairs.length > 0 && (
          <Button look={state.repaired ? undefined : "primary"} onClick={() => reportFailure(toggleRepair(state))}>
            {state.repaired ? "Undo the repairs" : "Write the repairs"}
          </Button>
        )}
        {state.phase === "running" ? (
          <Button onClick={() => running.current?.abort()}>Stop verifying</Button>
        ) : (
          <Button icon={BadgeCheck} onClick={() => openDialog(question)}>
            Verify…
          </Button>
        )}
      </Setting>
      {state.phase === "idle" && state.problem && (
        <p className="setting problem" role="alert">
          {state.problem}
        </p>
      )}
      {state.phase === "done" && <Findings result={state.result} />}
    </div>
  );
}
