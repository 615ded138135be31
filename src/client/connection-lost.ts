import { BridgeError, type Failure } from "../shared/errors";

/** The app closed the connection, or stopped answering on it. */
export interface Disconnection {
  reason: "app_closed" | "not_responding";
  /** What happened and, for an app that is still there, how to get it back. */
  message: string;
}

export const appClosed: Disconnection = { reason: "app_closed", message: "The app closed before it answered." };

export function notResponding(seconds: number, pid?: number): Disconnection {
  const [app, command] = pid ? [`The app (process ${pid})`, ` with \`kill -CONT ${pid}\``] : ["The app", ""];
  return {
    reason: "not_responding",
    message: `${app} has not answered for ${seconds} s, so it is suspended or frozen. Resume it${command}, or end its process.`,
  };
}

/** For a call that never reached the app. */
export function notStarted({ reason, message }: Disconnection): BridgeError {
  return new BridgeError(reason, `${message} Nothing was done, so it is safe to try again.`, { reason });
}

/** For a call that the app may have begun, such as a flow that has already sent some of its prompts. */
export function interrupted({ reason, message }: Disconnection): BridgeError {
  const advice = "If the command sends or changes anything, check how far it got before you repeat it.";
  return new BridgeError(reason, `${message} ${advice}`, { reason });
}

/** Reads `details`, because an error within a reply is plain JSON. */
export function isDisconnection(error: Failure | undefined): boolean {
  return error?.details?.reason === "app_closed" || error?.details?.reason === "not_responding";
}
