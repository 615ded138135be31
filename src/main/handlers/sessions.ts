import { BridgeError } from "../../shared/errors";
import type { StoredJob, StoredSession } from "../../shared/job-records";
import type { sessionMethods } from "../../shared/methods/sessions";
import { storedReply } from "../jobs/rounds/stored-reply";
import type { Handlers } from "../rpc/handler";
import { targetName } from "../targets/target-name";
import type { Services } from "./services";

function infoOf({ name, title, created_at, used_at, conversations }: StoredSession) {
  const targets = conversations.map(({ target }) => target);
  const addresses = conversations.map(({ target, url }) => ({ target, url: url ?? null }));
  return { name, title, targets, created_at, used_at, conversations: addresses };
}

/** Without `rounds` and `targets`, the app is closed. */
export function sessionHandlers({
  jobs,
  sessions,
  rounds,
  targets,
}: Pick<Services, "jobs" | "sessions"> & Partial<Pick<Services, "rounds" | "targets">>): Handlers<
  keyof typeof sessionMethods
> {
  const roundOf = (stored: StoredJob) => ({
    job_id: stored.job.id,
    state: stored.job.state,
    started_at: stored.job.started_at,
    prompt: stored.exchanges.find(({ prompt }) => prompt !== undefined)?.prompt ?? null,
    replies: rounds?.repliesOf(stored) ?? stored.exchanges.map((exchange) => storedReply(stored, exchange)),
  });

  function refuseWhileRunning(name: string): void {
    const id = jobs.running.find(({ job }) => job.session === name)?.job.id;
    if (id === undefined) return;
    const next = `Run \`ai-cli-bridge wait ${id}\` or \`stop ${id}\` first.`;
    throw new BridgeError("E005", `Session ${name} has a round in progress. ${next}`);
  }

  return {
    "sessions.list": async () => (await sessions.list()).map((one) => ({ ...infoOf(one), round_count: one.rounds })),
    "sessions.show": async ({ name }) => ({
      ...infoOf((await sessions.require(name)).stored),
      rounds: (await jobs.roundsOf(name)).map(roundOf),
    }),
    "sessions.delete": async ({ name }) => {
      const session = await sessions.require(name);
      refuseWhileRunning(name);
      await targets?.background.close({ owner: session });
      await sessions.delete(session);
      jobs.forgetFinished((job) => job.session === name);
      return { name };
    },
    "sessions.reset": async (params) => {
      const named = params.targets.map(targetName);
      refuseWhileRunning(params.name);
      const session = await sessions.use(params.name, named);
      await session.reset(named.length > 0 ? named : session.targets);
      return infoOf(session.stored);
    },
  };
}
