import { neverAborts } from "../../../node/deadline";
import type { MethodName, Params, ParsedParams } from "../../../shared/methods";
import type { WindowEvent } from "../../../shared/window";
import type { Services } from "../../handlers/services";
import type { Connection, Dispatch } from "../../rpc/dispatch";
import type { Call } from "../../rpc/handler";
import { env } from "../ipc";
import type { WindowState } from "../window-state";

/** What the parts of the window's chat share. */
export interface ChatContext {
  services: Services;
  dispatch: Dispatch;
  state: WindowState;
  send: (event: WindowEvent) => void;
}

const connection: Connection = { name: "window", closed: neverAborts, notify: () => {} };

/** Runs work as a call of this method, so that its parameters are checked, it is audited, and a dry run refuses it. */
export async function asCall<Name extends MethodName, Value>(
  { dispatch }: ChatContext,
  method: Name,
  params: Params<Name>,
  handler: (params: ParsedParams<Name>, call: Call) => Promise<Value>,
): Promise<Value> {
  const caller = { connection, signal: neverAborts, progress: () => {} };
  return (await dispatch({ ...caller, method, params: { ...params, _meta: { env } }, handler })) as Value;
}

/** Whether what is written to this target may be kept on disk. It may not if its config can't be read. */
export function keepsText({ services: { targets, configs } }: ChatContext, target: string): boolean {
  try {
    return configs.load(target, env).config.history && !targets.find(target)?.chat.page.transcript.temporary;
  } catch {
    return false;
  }
}
