import "./jobs.css";
import { Download, FolderOpen, ListChecks, MessageSquare, RefreshCw, Rows3, Upload, Workflow } from "lucide-react";
import type { Job } from "../../../shared/methods/jobs";
import { Button } from "../../kit/buttons";
import { Empty } from "../../kit/empty";
import { formatDate, formatDuration } from "../../kit/wording";
import { call, windowCall } from "../../state/bridge";
import { runCommand } from "../../state/commands";
import { useJobs } from "../../state/job-store";
import { reportFailure } from "../../state/status-store";

const icons = { import: Download, export: Upload, sync: RefreshCw, batch: Rows3, flow: Workflow, round: MessageSquare };
const states = { running: "Running", done: "Done", failed: "Failed", cancelled: "Cancelled" };

function progressOf({ state, done, total, seconds_left: left, summary, session }: Job): string {
  if (session !== undefined) return `Session ${session}`;
  const amount = `${done.toLocaleString()}${total === undefined ? "" : ` of ${total.toLocaleString()}`} done`;
  if (state !== "running" || done === 0) return summary ?? amount;
  return left === undefined ? amount : `${amount} · about ${formatDuration(left)} left`;
}

function JobRow({ job }: { job: Job }) {
  const { id, kind, title, state, path, error } = job;
  const Icon = icons[kind];
  return (
    <li className="job row" aria-label={title}>
      <Icon aria-hidden />
      <div className="grow">
        <div className="row">
          <h2 className="clip">{title}</h2>
          <span className="badge" data-state={state}>
            {states[state]}
          </span>
          <time className="small muted">{formatDate(job.started_at)}</time>
        </div>
        {state === "running" && <progress aria-label={title} value={job.fraction} />}
        {state === "failed" && error ? (
          <p className="problem">{error.message}</p>
        ) : (
          <p className="muted">{progressOf(job)}</p>
        )}
      </div>
      {path && (
        <Button look="quiet" icon={FolderOpen} onClick={() => reportFailure(windowCall("showInFolder", path))}>
          Show in folder
        </Button>
      )}
      {state === "running" && <Button onClick={() => reportFailure(call("jobs.cancel", { id }))}>Cancel</Button>}
    </li>
  );
}

export default function JobsView() {
  const jobs = useJobs(({ list }) => list);
  return (
    <div className="card grow">
      <header className="bar">
        <h1 className="grow">Jobs</h1>
        <Button icon={Download} onClick={() => runCommand("import")}>
          Import
        </Button>
        <Button icon={RefreshCw} onClick={() => runCommand("sync")}>
          Sync
        </Button>
        <Button icon={Rows3} onClick={() => runCommand("batch")}>
          Run a batch
        </Button>
      </header>
      {jobs.length === 0 ? (
        <Empty
          icon={ListChecks}
          title="No jobs yet"
          text="Imports, exports, syncs and batches show here with their progress, whoever starts them."
        />
      ) : (
        <ul className="scroll plain-list" aria-label="Jobs" tabIndex={0}>
          {jobs.map((job) => (
            <JobRow key={job.id} job={job} />
          ))}
        </ul>
      )}
    </div>
  );
}
