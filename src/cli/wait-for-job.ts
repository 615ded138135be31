import type { Job } from "../shared/methods/jobs";
import { ReplyOutput, type ReplyOptions } from "./reply-output";
import type { Run } from "./run";

/** Prints what the job's own command would have, with its exit code. A finished job needs no display. */
export async function waitForJob(
  run: Run,
  id: string | undefined,
  options: ReplyOptions & { timeout?: number; session?: string },
): Promise<void> {
  // A default target from the environment says nothing about which targets a job has.
  const targets = run.options.target === undefined ? [] : run.targets;
  const waiting = targets.length > 0 ? { targets: targets.map((name) => name.toLowerCase()) } : {};
  await new ReplyOutput(run, { ...options, waiting }).show(async ({ stream, onProgress }) => {
    const params = { ...(id ? { id } : { session: options.session }), targets, timeout: options.timeout, stream };
    let result = await run.call("jobs.wait", params, { start: "archive", onProgress });
    if (result.needs_app && run.hasDisplay) result = await run.callApp("jobs.wait", params, { onProgress });
    if (result.job.kind === "round") return result.replies;
    report(run, result.job);
    return undefined;
  });
}

function report(run: Run, job: Job): void {
  const { id, title, state, summary, error } = job;
  if (state === "done") run.tick(`${title}: ${summary ?? "done"}`);
  else if (state === "running")
    run.fail({ code: "E012", message: `${title} is still running. Run \`ai-cli-bridge wait ${id}\` again.` });
  else run.fail(error ?? { code: "E012", message: `${title} was stopped before it had finished.` });
  run.result(job);
}
