import { BridgeError, type Plan } from "../client";

/** Thrown to end a command or an MCP tool when a dry run returns a plan in place of the result that it needs. */
export class DryRunPlan extends Error {
  constructor(readonly plan: Plan) {
    super();
  }
}

/** Whether a call was refused only because it needs the person's approval and the process has no window to ask in. */
export function needsWindow(error: unknown): boolean {
  return error instanceof BridgeError && error.details?.reason === "no_window";
}
