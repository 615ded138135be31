import { BadgeCheck, CircleCheck, CircleHelp, CircleMinus, CircleX } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import type { Result } from "../../../shared/methods";
import type { TargetInfo } from "../../../shared/methods/targets";
import { abilities, verifyPrompts } from "../../../shared/abilities";
import { formatDate } from "../../../shared/text/format";
import { Button } from "../../kit/buttons";
import { FormDialog } from "../../kit/dialog";
import { originalWords } from "../../kit/problem";
import { call } from "../../state/bridge";
import { loadPane } from "../../state/pane-store";
import { repair } from "../../state/pane-tasks";
import { describeProblem } from "../../state/problems";
import { reportFailure } from "../../state/status-store";
import { closeDialog, openDialog } from "../../state/view-store";
import { text } from "./check-text";
import { Setting } from "./setting";

const icons = { passed: CircleCheck, failed: CircleX, not_offered: CircleMinus, not_proved: CircleHelp };

type State =
  | { phase: "idle"; problem?: string }
  | { phase: "running"; tried: number }
  | { phase: "done"; result: Result<"verify">; repaired: boolean };

function Findings({ result: { checks, repairs, report_path } }: { result: Result<"verify"> }) {
  return (
    <div>
      <ul className="plain-list checks findings" aria-label={text.verify.abilities}>
        {checks.map(({ ability, status, message, parts }) => {
          const Icon = icons[status];
          return (
            <li key={ability} data-status={status}>
              <Icon aria-hidden />
              <span>{text.abilities[ability]}</span>
              <span>{text.findings[status]}</span>
              <span className="muted">
                {parts.length > 0 && ability !== "selectors" && `${text.verify.lookAt(parts)} `}
                {status !== "passed" && originalWords(message)}
              </span>
            </li>
          );
        })}
      </ul>
      {repairs.map(({ part, to }) => (
        <p key={part} className="verify-note small muted">
          {text.verify.repairFor(part)} <code>{to[0] ?? text.verify.notSet}</code>
        </p>
      ))}
      {report_path && (
        <p className="verify-note small muted">
          {text.verify.report} <code>{report_path}</code>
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
    let tried = 0;
    setState({ phase: "running", tried });
    try {
      await loadPane(name);
      const result = await call(
        "verify",
        { target: name },
        {
          signal,
          progress: (update) => update.type === "step" && setState({ phase: "running", tried: ++tried }),
        },
      );
      setState({ phase: "done", result, repaired: false });
    } catch (error) {
      setState({ phase: "idle", problem: signal.aborted ? undefined : describeProblem(error).text });
    }
  };
  const question = (
    <FormDialog
      title={text.verify.ask(label)}
      action={text.verify.send}
      submit={async () => void run()}
      onClose={closeDialog}
    >
      <p>{text.verify.cost(verifyPrompts)}</p>
    </FormDialog>
  );
  const toggleRepair = async (done: State & { phase: "done" }) => {
    await (done.repaired ? repair(name, true) : call("verify.repair", { target: name }));
    setState({ ...done, repaired: !done.repaired });
  };
  const verdict = verified?.ok ? (verified.not_proved.length > 0 ? "partly" : "ok") : "failed";
  const latest = verified ? text.verify.latest(text.verify[verdict], formatDate(verified.time)) : "";
  return (
    <div className="setting-group">
      <Setting
        title={text.verify.title}
        text={
          state.phase === "running"
            ? text.verify.tried(Math.min(state.tried, abilities.length), abilities.length)
            : `${text.verify.hint} ${latest}`
        }
      >
        {state.phase === "done" && state.result.repairs.length > 0 && (
          <Button look={state.repaired ? undefined : "primary"} onClick={() => reportFailure(toggleRepair(state))}>
            {state.repaired ? text.verify.undo : text.verify.write}
          </Button>
        )}
        {state.phase === "running" ? (
          <Button onClick={() => running.current?.abort()}>{text.verify.stop}</Button>
        ) : (
          <Button icon={BadgeCheck} onClick={() => openDialog(question)}>
            {text.verify.start}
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
