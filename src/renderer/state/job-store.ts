import type { Progress } from "../../shared/events";
import type { Params } from "../../shared/methods";
import type { Job } from "../../shared/methods/jobs";
import { createStore } from "../kit/store";
import { call, onEvent } from "./bridge";
import { jobText } from "./job-text";
import { outcomeOf, siteOf, titleOf } from "./job-words";
import { describeProblem } from "./problems";
import { endsProblem, showStatus } from "./status-store";
import { goTo } from "./view-store";

const [useJobs, setJobs] = createStore<{ list: Job[] }>({ list: [] });
export { useJobs };

/** A plain round shows in its pane and one of the window's in Compare, so neither is listed as well. */
const isListed = ({ kind, session, origin }: Job) => kind !== "round" || (session !== undefined && !origin);

function update(job: Job): void {
  if (!isListed(job)) return;
  const { list } = useJobs.getState();
  const position = list.findIndex(({ id }) => id === job.id);
  setJobs({ list: position < 0 ? [job, ...list] : list.with(position, job) });
  if (job.kind !== "round" && (job.state === "done" || job.state === "failed")) announce(job);
}

function announce(job: Job): void {
  const { error, path, notes } = job;
  const action = error || notes?.length ? { label: jobText.details, run: () => goTo("jobs") } : undefined;
  const outcome = error ? describeProblem(error, siteOf(job)).text : outcomeOf(job);
  const mended = error && endsProblem(error, siteOf(job));
  showStatus({
    text: jobText.outcome(titleOf(job), outcome),
    problem: Boolean(error),
    path: error ? undefined : path,
    action,
    until: (event) =>
      event.type === "job" ? event.job.id !== job.id && isSameWork(event.job, job) : mended?.(event) === true,
  });
}

/** Whether one job goes on where the other stopped. A batch's progress is in its folder, whatever its other options. */
export function isSameWork(one: Job, other: Job): boolean {
  if (one.kind === "batch" && other.kind === "batch") return one.path === other.path;
  return one.resume !== undefined && JSON.stringify(one.resume) === JSON.stringify(other.resume);
}

/** Goes on with a job. `resend` names the rows of a batch that are sent again although the site has taken them. */
export async function resumeJob({ resume }: Job, resend?: string[]): Promise<void> {
  if (!resume) return;
  const params = { ...resume.params, ...(resend && { resend }) } as Params<typeof resume.method>;
  await startJob((options) => call(resume.method, params, options));
}

export async function followJobs(): Promise<void> {
  onEvent((event) => event.type === "job" && update(event.job));
  setJobs({ list: (await call("jobs.list", { limit: 200 })).filter(isListed) });
}

/** Resolves once the call has become a job, which reports its own ending. Rejects if it is refused before that. */
export function startJob(run: (options: { progress: (update: Progress) => void }) => Promise<unknown>): Promise<void> {
  return new Promise((resolve, reject) => {
    run({ progress: ({ type }) => type === "job" && resolve() }).then(() => resolve(), reject);
  });
}
