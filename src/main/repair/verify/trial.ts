import type { Caller } from "../../../shared/caller";
import type { Failure } from "../../../shared/errors";
import type { Reply } from "../../../shared/methods/chat";
import type { Finding } from "../../../shared/methods/verify";
import type { LivePage } from "../../conversation/live-page";
import type { AskRequest } from "../../exchange/ask";
import type { Exchange } from "../../exchange/exchange";

export type Outcome = Omit<Finding, "ability">;

/** One of `verify`'s prompts, and what came of it. */
export interface Sent {
  exchange: Exchange;
  reply: Reply;
}

/** What a trial of one ability works with. */
export interface Trial extends Caller {
  page: LivePage;
  send: (prompt: string, options?: Partial<Pick<AskRequest, "place" | "files">>, exchange?: Exchange) => Promise<Sent>;
  /** Keeps the page's structure as it is now, for the report. */
  keepPage: () => Promise<void>;
}

export const passed = (message: string): Outcome => ({ status: "passed", message, parts: [] });
export const notOffered = (message: string): Outcome => ({ status: "not_offered", message, parts: [] });
export const notProved = (message: string): Outcome => ({ status: "not_proved", message, parts: [] });
export const failed = (message: string, ...parts: string[]): Outcome => ({ status: "failed", message, parts });

/** An error as an outcome. A usage limit or a human check says nothing about whether an ability works. */
export function outcomeOf({ code, message, details }: Failure, ...suspects: string[]): Outcome {
  if (code === "E011") return notProved(`${code} ${message}`);
  const named = typeof details?.part === "string" ? details.part : details?.unconfirmed ? "done_marker" : undefined;
  return failed(`${code} ${message}`, ...(named ? [named] : suspects));
}
