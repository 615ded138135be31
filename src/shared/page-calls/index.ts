import type { z } from "zod";
import { chatCalls } from "./chat";
import { keyCalls } from "./keys";
import type { ParamsOf } from "./page-call";
import { meaningCalls } from "./meaning";
import { observeCalls } from "./observe";
import { recordCalls } from "./record";
import { pointingCalls } from "./pointing";
import { readingCalls } from "./reading";
import { sidebarCalls } from "./sidebar";

/** Everything that main can ask of the page script. */
export const pageCalls = {
  ...chatCalls,
  ...keyCalls,
  ...pointingCalls,
  ...readingCalls,
  ...sidebarCalls,
  ...recordCalls,
  ...observeCalls,
  ...meaningCalls,
};

export type PageCallName = keyof typeof pageCalls;
export type PageParams<Name extends PageCallName> = ParamsOf<(typeof pageCalls)[Name]>;
export type PageResult<Name extends PageCallName> = z.output<(typeof pageCalls)[Name]["result"]>;
