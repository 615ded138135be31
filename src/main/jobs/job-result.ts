import type { Caller } from "../../shared/caller";
import { BridgeError, type Failure } from "../../shared/errors";
import type { JobAbout, JobRunner, RunningJob } from "../../shared/running-job";

/** Runs a job whose result may report a failure. Jobs shows it as failed, while its caller still gets the result. */
export async function jobResult<Value>(
  jobs: JobRunner,
  about: JobAbout,
  caller: Caller,
  work: (job: RunningJob) => Promise<{ result: Value; failure?: Failure }>,
): Promise<Value> {
  let outcome: { result: Value; failure?: Failure } | undefined;
  try {
    return await jobs.run(about, caller, async (job) => {
      outcome = await work(job);
      if (outcome.failure) throw BridgeError.from(outcome.failure);
      return outcome.result;
    });
  } catch (error) {
    if (!outcome) throw error;
    return outcome.result;
  }
}
