import { Download, FolderOpen, MessageSquare, RefreshCw, Rows3, Upload, Workflow } from "lucide-react";
import { useState } from "react";
import { causeOf } from "../../../shared/errors";
import type { Job } from "../../../shared/methods/jobs";
import { formatDate, formatDuration } from "../../../shared/text/format";
import { Button, IconButton } from "../../kit/buttons";
import { FormDialog } from "../../kit/dialog";
import { kitText } from "../../kit/text";
import { call, windowCall } from "../../state/bridge";
import { resumeJob } from "../../state/job-store";
import { amountOf, endOf, outcomeOf, siteOf, titleOf } from "../../state/job-words";
import { describeStoredProblem, useRecoveries } from "../../state/problems";
import { reportFailure } from "../../state/status-store";
import { closeDialog, openDialog } from "../../state/view-store";
import { JobNotes } from "./job-notes";
import { text } from "./text";

const icons = { import: Download, export: Upload, sync: RefreshCw, batch: Rows3, flow: Workflow, round: MessageSquare };
const badRows = ["partial", "failed", "unsure"];

function stateOf({ state, error, counts }: Job): keyof typeof text.states {
  if (state === "cancelled") return state;
  if (causeOf(error) === "interrupted") return "interrupted";
  return causeOf(error) === "rows_unfinished" || (state === "done" && counts?.unread) ? "incomplete" : state;
}

export const isUnfinished = (job: Job) => !["running", "done"].includes(stateOf(job));

function progressOf(job: Job): string {
  const { state, done, seconds_left: left, session } = job;
  if (session !== undefined) return text.session(session);
  if (state !== "running") return outcomeOf(job);
  return left === undefined || done === 0 ? amountOf(job) : text.left(amountOf(job), formatDuration(left));
}

/** Resume never sends a row twice. Retrying may, so it asks first. */
function GoOn({ job }: { job: Job }) {
  const [busy, setBusy] = useState(false);
  const { kind, counts, state } = job;
  const failed = kind === "batch" ? badRows.reduce((sum, status) => sum + (counts?.[status] ?? 0), 0) : 0;
  const onlyFailedLeft = stateOf(job) === "incomplete" && failed > 0 && !counts?.pending;
  const resume = () => {
    setBusy(true);
    reportFailure(resumeJob(job).finally(() => setBusy(false)));
  };
  const question = (
    <FormDialog
      title={text.resendTitle}
      action={kitText.sendAgain}
      submit={() => resumeJob(job, badRows)}
      onClose={closeDialog}
    >
      <p>{text.resendText(failed)}</p>
    </FormDialog>
  );
  return (
    <>
      {!onlyFailedLeft && (
        <Button disabled={busy} onClick={resume}>
          {state === "done" ? text.retryConversations : text.resume}
        </Button>
      )}
      {failed > 0 && <Button onClick={() => openDialog(question)}>{text.retryRows}</Button>}
    </>
  );
}

export function JobRow({ job }: { job: Job }) {
  useRecoveries();
  const { id, kind, path, error, resume } = job;
  const [Icon, title, state] = [icons[kind], titleOf(job), stateOf(job)];
  const problem = error && job.state === "failed" ? describeStoredProblem(error, siteOf(job), endOf(job)) : undefined;
  const canGoOn = resume && isUnfinished(job);
  return (
    <li className="job list-row row" aria-label={title}>
      <Icon aria-hidden />
      <div className="grow">
        <div className="row">
          <h2 className="clip">{title}</h2>
          <span className="badge" data-state={state}>
            {text.states[state]}
          </span>
          <time className="small muted">{formatDate(job.started_at)}</time>
        </div>
        {state === "running" && <progress aria-label={title} value={job.fraction} />}
        {(!problem || job.counts || job.session) && <p className="muted">{progressOf(job)}</p>}
        {problem && <p className={state === "failed" ? "problem" : "muted"}>{problem.text}</p>}
        <JobNotes job={job} />
        {(canGoOn || problem?.remedy) && (
          <div className="row job-actions">
            {problem?.remedy && <Button onClick={problem.remedy.run}>{problem.remedy.label}</Button>}
            {canGoOn && <GoOn job={job} />}
          </div>
        )}
      </div>
      {state === "running" && (
        <Button onClick={() => reportFailure(call("jobs.cancel", { id }))}>{kitText.cancel}</Button>
      )}
      {path && (
        <IconButton
          icon={FolderOpen}
          label={kitText.showInFolder}
          onClick={() => reportFailure(windowCall("showInFolder", path))}
        />
      )}
    </li>
  );
}
