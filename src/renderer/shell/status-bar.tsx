import { pluralize } from "../kit/wording";
import { windowCall } from "../state/bridge";
import { useJobs } from "../state/job-store";
import { usePanes } from "../state/pane-store";
import { dismissStatus, reportFailure, useStatus } from "../state/status-store";
import { goTo } from "../state/view-store";

/** Messages go here, because a toast would be hidden under a pane. */
export function StatusBar() {
  const status = useStatus((state) => state.status);
  const job = useJobs((jobs) => jobs.list.find(({ state }) => state === "running"));
  const live = usePanes((panes) => Object.keys(panes.live).length);
  const path = status?.path;
  return (
    <footer className="status-bar">
      <p role="status" className={status?.problem ? "problem" : undefined}>
        {status?.text}
      </p>
      {path && <button onClick={() => reportFailure(windowCall("showInFolder", path))}>Show in folder</button>}
      {status?.problem && <button onClick={dismissStatus}>Dismiss</button>}
      <span className="grow" />
      {job && (
        <button className="clip" onClick={() => goTo("jobs")}>
          {job.title}
          {job.fraction !== undefined && ` · ${Math.round(job.fraction * 100)}%`}
        </button>
      )}
      <span>{live > 0 && `${pluralize(live, "pane")} open`}</span>
    </footer>
  );
}
