import { doctor } from "../repair/doctor";
import type { Handlers } from "../rpc/handler";
import { statusOf } from "../sessions/status";
import type { Services } from "./services";

/** `doctor.startup` needs no window, so it is with the set-up methods in targets.ts. */
export function diagnosticHandlers({ targets, configs }: Services): Handlers<"status" | "doctor"> {
  return {
    status: (params) => statusOf(targets, configs, params),
    doctor: ({ target }, call) => doctor(targets, configs, target, call),
  };
}
