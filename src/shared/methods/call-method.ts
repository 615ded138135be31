import type { Caller } from "../caller";
import type { MethodName, Params, Result } from ".";

/** Calls another method on behalf of the same caller, so that their mode, dry run and trace apply to it too. */
export type CallMethod = <Name extends MethodName>(
  method: Name,
  params: Params<Name>,
  options?: Partial<Caller> & { untraced?: boolean },
) => Promise<Result<Name>>;
