import { BridgeError, type Failure } from "../../shared/errors";
import type { Jobs, RunningJob } from "../jobs/jobs";
import type { Call } from "../rpc/handler";

/** Runs a job whose result may report a failure. Jobs shows it as failed, while its caller still gets the result. */
export async function jobResult<Value>(
  jobs: Jobs,
  about: Parameters<Jobs["run"]>[0],
  call: Call,
  work: (job: RunningJob) => Promise<{ result: Value; failure?: Failure }>,
): Promise<Value> {
  let outcome: { result: Value; failure?: Failure } | undefined;
  try {
    return await jobs.run(about, call, async (job) => {
      outcome = await work(job);
      if (outcome.failure) throw BridgeError.from(outcome.failure);
      return outcome.result;
    });
  } catch (error) {
    if (!outcome) throw error;
    return outcome.result;
  }
}
