import type { jobMethods } from "../../shared/methods/jobs";
import type { Jobs } from "../jobs/jobs";
import type { Handlers } from "../rpc/handler";

export function jobHandlers(jobs: Jobs): Handlers<keyof typeof jobMethods> {
  return {
    "jobs.list": () => jobs.list(),
    "jobs.cancel": ({ id }) => {
      jobs.cancel(id);
      return {};
    },
  };
}
