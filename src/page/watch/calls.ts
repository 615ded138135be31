import type { chatCalls } from "../../shared/page-calls/chat";
import type { meaningCalls } from "../../shared/page-calls/meaning";
import type { PageHandlers } from "../../shared/page-calls/page-call";
import { ReportDeltas } from "../../shared/page-calls/report-deltas";
import { outline, skeleton } from "../detect";
import { requireElement } from "../dom/refs";
import { visibleText } from "../dom/visible-text";
import { examine } from "./examine";
import { paintsWithin } from "./painting";
import { reach } from "./reach";
import type { Watcher } from "./watcher";

type WatchCalls = Omit<typeof meaningCalls, "teach" | "stopTeaching"> &
  Pick<typeof chatCalls, "configure" | "nextReport" | "poke" | "paintsWithin" | "cost" | "expectPrompt">;

export function watchHandlers(watcher: () => Watcher): PageHandlers<WatchCalls> {
  const page = () => watcher().page.refresh();
  let deltas = new ReportDeltas();
  return {
    configure: (config) => watcher().page.configure(config),
    nextReport: async (form) => {
      if (form === "afresh") watcher().restart();
      const report = await watcher().nextReport();
      if (form !== "deltas") deltas = new ReportDeltas();
      return deltas.pack(report);
    },
    poke: (count) => watcher().poke(count),
    paintsWithin,
    cost: () => watcher().cost,
    expectPrompt: (exchange) => {
      const { thread, detector } = page();
      thread.expectPrompt(exchange);
      detector.expectPrompt(exchange?.prompt, exchange?.files);
    },

    seekSend: ({ enterFailed }) => page().detector.detectSend(enterFailed),
    seekReply: ({ prompt, patienceMs }) => page().detector.detectReply(prompt, patienceMs),
    lessons: ({ complete }) => {
      const { detector } = page();
      const proved = detector.endExchange(complete);
      return { found: detector.selectors, proved, memory: detector.memory, alertsAreTurns: detector.alertsAreTurns };
    },
    examine: (parts) => examine(watcher().page, parts),
    skeleton: (ref) => skeleton(typeof ref === "number" ? requireElement(ref) : document.documentElement),
    reach,
    showsText: (text) => document.body.innerText.includes(text) || visibleText(document.body).includes(text),
    outline: () => outline(document.documentElement),
  };
}
