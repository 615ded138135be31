import type { PageHandlers } from "../../shared/page-calls/page-call";
import type { recordCalls } from "../../shared/page-calls/record";
import type { Controls } from "../input/controls";
import { Recorder } from "./recorder";

function wasEntered(): boolean {
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return arrival?.type === "back_forward" || (arrival?.type === "navigate" && document.referrer === "");
}

export function recordHandlers(controls: () => Controls): PageHandlers<typeof recordCalls> {
  let recorder: Recorder | undefined;
  return {
    startRecording: () => {
      recorder?.stop();
      recorder = new Recorder(controls);
      return { url: location.href, entered: wasEntered() };
    },
    nextActions: () => recorder?.next() ?? { actions: [], ended: true },
    stopRecording: () => recorder?.stop(),
  };
}
