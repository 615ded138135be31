import { kitText } from "../kit/text";
import { windowCall } from "../state/bridge";
import { useJobs } from "../state/job-store";
import { titleOf } from "../state/job-words";
import { usePanes } from "../state/pane-store";
import { describeProblem } from "../state/problems";
import { dismissStatus, reportFailure, useStatus } from "../state/status-store";
import { goTo } from "../state/view-store";
import { text } from "./text";

/** Messages go here, because a toast would be hidden under a pane. */
export function StatusBar() {
  const status = useStatus((state) => state.status);
  const job = useJobs((jobs) => jobs.list.find(({ state }) => state === "running"));
  const live = usePanes((panes) => Object.keys(panes.live).length);
  const problem = status?.error === undefined ? undefined : describeProblem(status.error);
  const action = status?.action ?? problem?.remedy;
  const path = status?.path;
  return (
    <footer className="status-bar">
      <p role="status" className={status?.problem ? "problem" : undefined}>
        {[status?.text, problem?.text].filter(Boolean).join(" ")}
      </p>
      {action && <button onClick={action.run}>{action.label}</button>}
      {path && <button onClick={() => reportFailure(windowCall("showInFolder", path))}>{kitText.showInFolder}</button>}
      {status?.problem && <button onClick={dismissStatus}>{text.dismiss}</button>}
      <span className="grow" />
      {job && (
        <button className="clip" onClick={() => goTo("jobs")}>
          {titleOf(job)}
          {job.fraction !== undefined && ` · ${Math.round(job.fraction * 100)}%`}
        </button>
      )}
      <span>{live > 0 && text.panesOpen(live)}</span>
    </footer>
  );
}
