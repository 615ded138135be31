import { CircleX, Ellipsis, Play, Square, Zap } from "lucide-react";
import { lazy, useRef } from "react";
import { causeOf } from "../../../shared/errors";
import type { FlowOutline, SavedFlow } from "../../../shared/methods/library";
import { formatList } from "../../../shared/text/format";
import { Boundary } from "../../kit/boundary";
import { Button, IconButton } from "../../kit/buttons";
import { Failed } from "../../kit/empty";
import { Menu } from "../../kit/menu";
import { failureOf } from "../../kit/problem";
import { call, windowCall } from "../../state/bridge";
import { setDraft, useFlows } from "../../state/flow-store";
import { labelOf } from "../../state/pane-store";
import { reportFailure } from "../../state/status-store";
import { useQuery } from "../../state/use-query";
import { openDialog } from "../../state/view-store";
import type { EditorHandle } from "./editor/editor";
import { ConfirmDialog } from "./fields";
import { RunPanel } from "./run-panel";
import { ScheduleDialog } from "./schedule-dialog";
import { startFlow } from "./start-flow";
import { text } from "./text";
import { useFlowFile } from "./use-flow-file";

const Editor = lazy(() => import("./editor/editor"));

function Problems({ problems, goTo }: { problems: FlowOutline["problems"]; goTo: (line: number) => void }) {
  if (problems.length === 0) return <p className="flow-hint small muted">{text.flow.hint}</p>;
  return (
    <ul className="flow-problems plain-list small" aria-label={text.flow.problems}>
      {problems.map(({ line, message }, at) => (
        <li key={at}>
          <button onClick={() => goTo(line)}>
            <CircleX aria-hidden />
            <span className="muted">{text.flow.line(line)}</span>
            <span>{message}</span>
          </button>
        </li>
      ))}
    </ul>
  );
}

function Consent({ flow: { name, allowed_at } }: { flow: SavedFlow }) {
  if (allowed_at.length === 0) return null;
  const places = formatList(allowed_at.map(({ target, origin }) => `${labelOf(target)} (${origin})`));
  return (
    <div className="flow-consent row small">
      <Zap aria-hidden />
      <p className="grow">{text.flow.automatic(places)}</p>
      <Button onClick={() => reportFailure(windowCall("forbidFlow", name))}>{text.flow.forbid}</Button>
    </div>
  );
}

export function FlowPage({ flow }: { flow: SavedFlow }) {
  const { name, path } = flow;
  const editor = useRef<EditorHandle>(null);
  const file = useFlowFile(flow);
  const unsaved = useFlows(({ drafts }) => drafts.has(name));
  const runs = useQuery(
    name,
    (signal) => call("flows.runs", { name }, { signal }),
    (event) =>
      event.type === "job" && event.job.kind === "flow" && (event.job.done === 0 || event.job.state !== "running"),
  );
  const running = runs.value?.find(({ state }) => state === "running");
  const { problems } = file;

  /** Saves, and goes on only if that worked. A newer file is replaced only after a yes. */
  function afterSaving(next: () => unknown = () => {}): void {
    const askToReplace = (error: unknown) => {
      if (causeOf(failureOf(error)) !== "changed_on_disk") throw error;
      const { conflictTitle: title, conflictText: consequence, replace: action } = text.flow;
      openDialog(<ConfirmDialog title={title} consequence={consequence} action={action} run={file.replace} />);
    };
    reportFailure(file.save().then(next, askToReplace));
  }

  const remove = () => call("flows.delete", { name }).then(() => setDraft(name, undefined));
  const confirmDeletion = () =>
    openDialog(<ConfirmDialog title={text.flow.deleteTitle(name)} consequence={text.flow.deleteText} run={remove} />);
  const schedule = async () => {
    const saved = (await call("flows.list", {})).filter((one) => one.name === name);
    openDialog(<ScheduleDialog flows={saved} />);
  };
  const goTo = (line: number) => editor.current?.goTo(line);
  const menu = [
    [
      { label: text.flow.schedule, run: () => afterSaving(schedule), disabled: problems.length > 0 },
      { label: text.flow.showFile, run: () => reportFailure(windowCall("showInFolder", path)) },
    ],
    [
      { label: text.flow.discard, run: () => setDraft(name, undefined), disabled: !unsaved },
      { label: text.flow.delete, run: confirmDeletion },
    ],
  ];

  return (
    <>
      <header className="bar">
        <h2 className="clip">{name}</h2>
        <span className="grow clip muted">{flow.description}</span>
        <Button disabled={!unsaved} onClick={() => afterSaving()}>
          {text.flow.save}
        </Button>
        {running ? (
          <Button icon={Square} onClick={() => reportFailure(call("jobs.cancel", { id: running.job_id }))}>
            {text.flow.stop}
          </Button>
        ) : (
          <Button
            look="primary"
            icon={Play}
            disabled={problems.length > 0}
            onClick={() => afterSaving(() => startFlow(name))}
          >
            {text.flow.run}
          </Button>
        )}
        <Menu groups={menu}>
          <IconButton icon={Ellipsis} label={text.flow.more} />
        </Menu>
      </header>
      <Consent flow={flow} />
      <div className="flow-body">
        <div className="flow-source">
          {file.error !== undefined && <Failed title={text.notLoaded} error={file.error} retry={file.retry} />}
          {file.text !== undefined && (
            <>
              <div className="flow-editor">
                <Boundary>
                  <Editor ref={editor} text={file.text} problems={problems} onChange={file.edit} onSave={afterSaving} />
                </Boundary>
              </div>
              <Problems problems={problems} goTo={goTo} />
            </>
          )}
        </div>
        {runs.value && <RunPanel key={runs.value[0]?.job_id} path={path} runs={runs.value} goTo={goTo} />}
      </div>
    </>
  );
}
