import PQueue from "p-queue";
import { z } from "zod";
import { abortable } from "../../node/deadline";
import type { CdpSession } from "./host";
import { paneTimings } from "./timings";

const framesEvent = z.object({
  name: z.literal("TracingStartedInBrowser"),
  args: z.object({
    data: z.object({ frames: z.array(z.object({ parent: z.string().optional(), processId: z.number().optional() })) }),
  }),
});

const traces = new PQueue({ concurrency: 1 });

/** The protocol names a page's process only at the start of a trace, so this takes an empty one. One runs at a time. */
export function rendererPidOf(session: CdpSession): Promise<number | null> {
  return traces.add(() => abortable(trace(session), AbortSignal.timeout(paneTimings.pidTrace))).catch(() => null);
}

async function trace(session: CdpSession): Promise<number | null> {
  let pid: number | null = null;
  const collect = ({ value }: { value: unknown[] }) => {
    for (const event of value)
      pid ??= framesEvent.safeParse(event).data?.args.data.frames.find(({ parent }) => !parent)?.processId ?? null;
  };
  const complete = Promise.withResolvers<unknown>();
  const listeners = [
    session.on("Tracing.dataCollected", collect),
    session.on("Tracing.tracingComplete", complete.resolve),
  ];
  try {
    await session.send("Tracing.start", {
      traceConfig: { includedCategories: ["disabled-by-default-devtools.timeline"], excludedCategories: ["*"] },
    });
    await session.send("Tracing.end");
    await complete.promise;
    return pid;
  } finally {
    for (const remove of listeners) remove();
  }
}
