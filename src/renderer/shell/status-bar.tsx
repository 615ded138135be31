import { windowCall } from "../bridge";
import { usePanes } from "../chat/pane-store";
import { useJobs } from "../jobs/job-store";
import { count } from "../kit/wording";
import { attempt, goTo, report, useShell } from "./shell-store";

/** Messages go here, because a toast would be hidden under a pane. */
export function StatusBar() {
  const status = useShell((shell) => shell.status);
  const job = useJobs((jobs) => jobs.list.find(({ state }) => state === "running"));
  const live = usePanes((panes) => Object.keys(panes.live).length);
  const path = status?.path;
  return (
    <footer className="status-bar">
      <p role="status" className={status?.problem ? "problem" : undefined}>
        {status?.text}
      </p>
      {path && <button onClick={() => attempt(windowCall("showInFolder", path))}>Show in folder</button>}
      {status?.problem && <button onClick={() => report(undefined)}>Dismiss</button>}
      <span className="grow" />
      {job && (
        <button className="clip" onClick={() => goTo("jobs")}>
          {job.title}
          {job.fraction !== undefined && ` · ${Math.round(job.fraction * 100)}%`}
        </button>
      )}
      <span>{live > 0 && `${count(live, "pane")} open`}</span>
    </footer>
  );
}
