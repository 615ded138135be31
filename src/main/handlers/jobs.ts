import { BridgeError } from "../../shared/errors";
import type { StoredJob } from "../../shared/job-records";
import type { jobMethods } from "../../shared/methods/jobs";
import { isFrom, needsLookUp, storedReply } from "../jobs/rounds/stored-reply";
import type { Handlers } from "../rpc/handler";
import { targetName } from "../targets/target-name";
import type { Services } from "./services";

interface Which {
  id?: string;
  session?: string;
}

/** Without `rounds`, the app is closed: jobs can be read, but no reply can be looked up. */
export function jobHandlers({
  jobs,
  sessions,
  rounds,
}: Pick<Services, "jobs" | "sessions"> & Partial<Pick<Services, "rounds">>): Handlers<keyof typeof jobMethods> {
  async function sessionNamed({ id, session }: Which): Promise<string | undefined> {
    if ((id === undefined) === (session === undefined)) throw new BridgeError("E014", "Give a job's id or a session.");
    return session && (await sessions.require(session)).name;
  }

  async function latest(which: Which, targets: string[]): Promise<StoredJob> {
    const session = await sessionNamed(which);
    if (session === undefined) return jobs.find(which.id ?? "");
    const all = await jobs.roundsOf(session, targets.length > 0 ? undefined : 1);
    const round = all.findLast(({ job }) => targets.every((target) => job.targets?.includes(target)));
    // It may have ended while the others were being read.
    if (round) return jobs.find(round.job.id);
    throw new BridgeError(
      "E006",
      `Session ${session} has no round to wait for. Send a prompt with \`ai-cli-bridge ask\`.`,
    );
  }

  return {
    "jobs.list": ({ limit }) => jobs.list(limit),
    "jobs.wait": async (params, call) => {
      const wanted = params.targets.map(targetName);
      const stored = await latest(params, wanted);
      const { id, kind, targets: own = [] } = stored.job;
      call.progress({ type: "job", job: stored.job });
      if (kind !== "round") return { job: await jobs.awaitEnd(id, params.timeout, call), replies: [] };
      const stranger = wanted.find((target) => !own.includes(target));
      if (stranger)
        throw new BridgeError("E014", `Job ${id} has no reply from ${stranger}. It asked ${own.join(", ")}.`);
      const targets = wanted.length > 0 ? wanted : undefined;
      if (rounds) {
        const replies = await rounds.wait(stored, targets, params, call);
        return { job: (await jobs.find(id)).job, replies };
      }
      const exchanges = stored.exchanges.filter(isFrom(targets));
      const replies = exchanges.map((exchange) => storedReply(stored, exchange));
      return { job: stored.job, replies, needs_app: exchanges.some(needsLookUp) || undefined };
    },
    "jobs.stop": async (params, call) => {
      const session = await sessionNamed(params);
      const all = session
        ? jobs.running.map(({ job }) => job).filter((job) => job.session === session)
        : [(await jobs.find(params.id ?? "")).job];
      const running = all.filter(({ state }) => state === "running");
      for (const { id, kind } of running) {
        // Stopping a reply is always allowed, but safe mode asks before other work is cancelled.
        if (kind !== "round") await call.dispatch("jobs.cancel", { id });
        else if (params.unsent_only) rounds?.withdrawUnsent(id);
        else await jobs.cancel(id);
      }
      const ended = await Promise.all(all.map(({ id }) => jobs.awaitEnd(id, params.unsent_only ? 0 : undefined, call)));
      return { stopped: running.length > 0, jobs: ended };
    },
    "jobs.cancel": async ({ id }) => {
      await jobs.cancel(id);
      return {};
    },
  };
}
