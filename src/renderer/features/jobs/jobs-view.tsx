import "./jobs.css";
import { Download, ListChecks, RefreshCw, Rows3 } from "lucide-react";
import { Button } from "../../kit/buttons";
import { Empty } from "../../kit/empty";
import { runCommand } from "../../state/commands";
import { isSameWork, useJobs } from "../../state/job-store";
import { isUnfinished, JobRow } from "./job-row";
import { text } from "./text";

export default function JobsView() {
  const all = useJobs(({ list }) => list);
  // A job that has been resumed gives its place to the one that went on with it.
  const jobs = all.filter(
    (job, position) => !isUnfinished(job) || !all.slice(0, position).some((later) => isSameWork(later, job)),
  );
  return (
    <div className="card grow">
      <header className="bar">
        <h1 className="grow">{text.title}</h1>
        <Button icon={Download} onClick={() => runCommand("import")}>
          {text.import}
        </Button>
        <Button icon={RefreshCw} onClick={() => runCommand("sync")}>
          {text.sync}
        </Button>
        <Button icon={Rows3} onClick={() => runCommand("batch")}>
          {text.batch}
        </Button>
      </header>
      {jobs.length === 0 ? (
        <Empty icon={ListChecks} title={text.empty} text={text.emptyText} />
      ) : (
        <ul className="scroll plain-list" aria-label={text.title} tabIndex={0}>
          {jobs.map((job) => (
            <JobRow key={job.id} job={job} />
          ))}
        </ul>
      )}
    </div>
  );
}
