export { BridgeError, errorCodes, type ErrorCode, type Failure } from "../shared/errors";
export type { AppEvent, Progress } from "../shared/events";
export type { MethodName, Params, Result } from "../shared/methods";
export { Client, type CallOptions } from "./client";
export { connect, type ConnectOptions } from "./connect";
