import type { meaningCalls } from "../../shared/page-calls/meaning";
import type { PageHandlers } from "../../shared/page-calls/page-call";
import type { Query } from "../dom/query";
import { teach } from "./teach";

export function teachHandlers(query: () => Query): PageHandlers<Pick<typeof meaningCalls, "teach" | "stopTeaching">> {
  let teaching: AbortController | undefined;
  return {
    teach: () => {
      teaching?.abort();
      teaching = new AbortController();
      return teach(query(), teaching.signal);
    },
    stopTeaching: () => teaching?.abort(),
  };
}
