export { BridgeError, errorCodes, type ErrorCode, type Failure } from "../shared/errors";
export type { AppEvent, Progress } from "../shared/events";
export type { MethodName, Params, Result } from "../shared/methods";
export type { Plan } from "../shared/methods/protocol";
export type { Mode } from "../shared/modes";
export type { StreamEvent } from "../shared/streams";
export { Client, isPlan, type CallOptions } from "./client";
export { connect, type ConnectOptions } from "./connect";
