import { CircleCheck, CircleMinus, CircleX, FileText, History, LoaderCircle } from "lucide-react";
import { useState } from "react";
import type { Failure } from "../../../shared/errors";
import type { Result } from "../../../shared/methods";
import type { FlowResult, StepResult } from "../../../shared/methods/flows";
import { formatDateTime, formatDuration } from "../../../shared/text/format";
import { Dialog } from "../../kit/dialog";
import { Empty, Failed } from "../../kit/empty";
import { fileNameOf } from "../../kit/wording";
import { call, windowCall } from "../../state/bridge";
import { reportFailure } from "../../state/status-store";
import { useQuery } from "../../state/use-query";
import { closeDialog, openDialog } from "../../state/view-store";
import { flowProblem } from "./flow-problem";
import { text } from "./text";

type Run = Result<"flows.runs">[number];
type GoTo = (line: number) => void;

/** A loop can perform many thousands of steps, each with a screenshot, so only a run's last steps are drawn. */
const shownSteps = 200;
const icons = { running: LoaderCircle, passed: CircleCheck, failed: CircleX, stopped: CircleMinus };

function Screenshot({ id, name, line }: { id: string; name: string; line: number }) {
  const { value } = useQuery(`${id} ${name}`, (signal) => call("run.screenshot", { id, name }, { signal }));
  if (!value) return null;
  const title = text.runs.screenshot(line);
  const picture = <img src={`data:image/png;base64,${value.data}`} alt={title} loading="lazy" />;
  const enlarge = () =>
    openDialog(
      <Dialog title={title} kind="wide" onClose={closeDialog}>
        <div className="flow-picture">{picture}</div>
      </Dialog>,
    );
  return (
    <button className="flow-thumbnail" title={title} onClick={enlarge}>
      {picture}
    </button>
  );
}

function Problem({ error }: { error: Failure }) {
  const seen = error.details?.actual;
  return (
    <>
      <p className="problem small">{flowProblem(error)}</p>
      {typeof seen === "string" && <p className="muted small">{text.runs.saw(seen.slice(0, 300))}</p>}
    </>
  );
}

function StepRow({ run, step, goTo }: { run: Run; step: StepResult; goTo: GoTo }) {
  const { line, verb, depth, pass, items, holds, output, error, screenshot, elapsed_ms } = step;
  const state = step.status !== "passed" && run.state === "stopped" ? "stopped" : step.status;
  const Icon = icons[state];
  const facts = [
    text.flow.line(line),
    pass !== undefined && text.runs.pass(pass),
    items !== undefined && text.runs.items(items),
    holds !== undefined && (holds ? text.runs.holds : text.runs.fails),
    elapsed_ms >= 1000 && formatDuration(elapsed_ms / 1000),
  ];
  return (
    <li className="flow-step" data-state={state} style={{ paddingInlineStart: 12 + depth * 14 }}>
      <Icon role="img" aria-label={text.runs.states[state]} />
      <div className="grow">
        <div className="row">
          <button className="row grow" onClick={() => goTo(line)}>
            <code>{verb}</code> <span className="small muted clip">{facts.filter(Boolean).join(" · ")}</span>
          </button>
          {screenshot && <Screenshot id={run.job_id} name={screenshot} line={line} />}
        </div>
        {output && <pre>{output}</pre>}
        {error && state === "failed" && <Problem error={error} />}
      </div>
    </li>
  );
}

function Steps({ run, flow: { step_results: steps, error, files }, goTo }: { run: Run; flow: FlowResult; goTo: GoTo }) {
  // A step keeps only its error's words. The flow's own error has the cause, and what the step saw.
  const fatal = steps.findLast((step) => step.error && step.line === error?.details?.line);
  return (
    <div className="scroll">
      {steps.length > shownSteps && (
        <p className="flow-hint small muted">{text.runs.earlier(steps.length - shownSteps)}</p>
      )}
      <ol className="plain-list" aria-label={text.runs.steps}>
        {steps.slice(-shownSteps).map((step) => (
          <StepRow key={step.index} run={run} step={step === fatal ? { ...step, error } : step} goTo={goTo} />
        ))}
      </ol>
      {error && steps.length === 0 && <Problem error={error} />}
      {files.length > 0 && (
        <ul className="flow-files plain-list" aria-label={text.runs.saved}>
          {files.slice(-shownSteps).map((file) => (
            <li key={file}>
              <button className="row" title={file} onClick={() => reportFailure(windowCall("showInFolder", file))}>
                <FileText aria-hidden />
                <span className="clip">{fileNameOf(file)}</span>
              </button>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}

function RunSteps({ run, path, goTo }: { run: Run; path: string; goTo: GoTo }) {
  const id = run.job_id;
  const { value, error, retry } = useQuery(
    run.state,
    (signal) => call("run.show", { id }, { signal }),
    (event) => event.type === "job" && (event.job.id === id || run.state === "running"),
  );
  if (error) return <Failed title={text.notLoaded} error={error} retry={retry} />;
  const flow = value?.flows.find(({ file }) => file === path);
  return flow && <Steps run={run} flow={flow} goTo={goTo} />;
}

/** One of a flow's runs, step by step: the latest, unless the person picks another. */
export function RunPanel({ path, runs, goTo }: { path: string; runs: Run[]; goTo: GoTo }) {
  const [picked, setPicked] = useState<string>();
  const run = runs.find(({ job_id }) => job_id === picked) ?? runs[0];
  return (
    <section className="flow-runs" aria-label={text.runs.title}>
      {run ? (
        <>
          <header className="row">
            <select
              className="input grow clip"
              aria-label={text.runs.title}
              value={run.job_id}
              onChange={(event) => setPicked(event.target.value)}
            >
              {runs.map(({ job_id, started_at, state }) => (
                <option key={job_id} value={job_id}>
                  {text.runs.states[state]} · {formatDateTime(started_at)}
                </option>
              ))}
            </select>
          </header>
          <RunSteps key={run.job_id} run={run} path={path} goTo={goTo} />
        </>
      ) : (
        <Empty icon={History} title={text.runs.none} text={text.runs.about} />
      )}
    </section>
  );
}
