import type { Progress } from "../../shared/events";
import type { Job } from "../../shared/methods/jobs";
import { createStore } from "../kit/store";
import { call, onEvent } from "./bridge";
import { showStatus } from "./status-store";

const [useJobs, setJobs] = createStore<{ list: Job[] }>({ list: [] });
export { useJobs };

/** A plain round shows in its pane, so it is not listed as well. */
const isListed = ({ kind, session }: Job) => kind !== "round" || session !== undefined;

function update(job: Job): void {
  if (!isListed(job)) return;
  const { list } = useJobs.getState();
  const position = list.findIndex(({ id }) => id === job.id);
  setJobs({ list: position < 0 ? [job, ...list] : list.with(position, job) });
  if (job.kind === "round") return;
  if (job.state === "done") showStatus({ text: `${job.title}: ${job.summary ?? "done"}`, path: job.path });
  if (job.state === "failed") showStatus({ text: `${job.title}: ${job.error?.message ?? "failed"}`, problem: true });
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
