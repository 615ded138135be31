import { abortable, within } from "../../../node/deadline";
import { Emitter } from "../../../node/emitter";
import type { Caller } from "../../../shared/caller";
import type { TargetConfig } from "../../../shared/config";
import { BridgeError, callerGone, cancelled, hasReason, toBridgeError } from "../../../shared/errors";
import type { StoredExchange, StoredJob } from "../../../shared/job-records";
import type { Reply } from "../../../shared/methods/chat";
import type { Job } from "../../../shared/methods/jobs";
import type { AskRequest } from "../../exchange/ask";
import { unsent } from "../../exchange/result";
import type { Chosen } from "../../send/choices";
import { FollowUps } from "../../sessions/follow-ups";
import type { ConfigReader, OpenTargets, OwnPanes } from "../../sessions/open-targets";
import type { Session } from "../../sessions/session";
import type { Jobs } from "../jobs";
import type { Bundle } from "./bundle";
import { judgePrompt } from "./judge";
import { failLookUp, lookUpShare } from "./look-up-share";
import type { PersonsPane } from "./persons-pane";
import { Round, type Share } from "./round";
import type { Sending } from "./send-share";
import { aboutMessage, ShareSender } from "./share-sender";
import { isFrom, needsLookUp, storedReply } from "./stored-reply";

export interface RoundRequest extends Chosen, Pick<AskRequest, "prompt" | "files" | "paced" | "timeout" | "stream"> {
  targets: string[];
  /** The prompt's files as an attachment, for a site that can't take them in its composer. */
  bundle?: Bundle;
  answer?: Sending["answer"];
  retries?: number;
  /** A target that compares the replies once they have all ended. */
  judge?: string;
  place?: "new" | { url: string };
  session?: Session;
  /** Use a background pane and a fresh conversation. A session always has a background pane. */
  background?: boolean;
  /** Unsent prompts keep their place in the queue when the caller goes away. */
  outlivesCaller?: boolean;
  /** Tells one script or agent from another. */
  callerId: string;
  panes?: OwnPanes;
  /** For a round of the window's: what its job says of it, and the pane, model and record of each target. */
  window?: { about: WindowRound; shares: Record<string, WindowShare> };
}

export type WindowRound = Pick<Job, "session" | "origin" | "about" | "retry_of">;

export interface WindowShare {
  record: Pick<StoredExchange, "retry" | "keepsText">;
  /** Without it, a background pane is used. */
  pane?: PersonsPane;
}

type Asker = Caller & ConfigReader;

/** Starts rounds as jobs, and finds their replies for whoever asks later. */
export class Rounds {
  readonly followUps = new FollowUps();
  /** A round has begun, or has been taken up again. `inView` is for one outside any session, in the person's panes. */
  readonly started = new Emitter<{ round: Round; inView: boolean }>();
  private readonly sender: ShareSender;
  private readonly running = new Map<string, Round>();
  /** Sessions whose last round has been checked for a reply that a crash left unseen. */
  private readonly recovered = new WeakMap<Session, Promise<unknown>>();

  constructor(
    private readonly targets: OpenTargets,
    private readonly jobs: Jobs,
    bundleFolder: string,
  ) {
    this.sender = new ShareSender(targets, this.followUps, bundleFolder);
  }

  /** Runs a round, and returns each reply once it has ended or the caller's time is up. A failure is part of a reply. */
  async ask(request: RoundRequest, caller: Asker): Promise<Reply[]> {
    const { round, answers } = this.begin(request, caller);
    const stop = round.progress.on((update) => (request.stream || update.type !== "text") && caller.progress(update));
    const leave = () => {
      if (!hasReason(caller.signal.reason, "caller_gone")) round.cancel(cancelled(), "all");
      else if (!request.outlivesCaller) round.cancel(callerGone(), "unsent");
    };
    caller.signal.addEventListener("abort", leave, { once: true });
    if (caller.signal.aborted) leave();
    const report = (reply: Reply) => answers.length > 1 && caller.progress({ type: "reply", reply });
    for (const answer of answers) void answer.then(report);
    return Promise.all(answers).finally(() => {
      stop();
      caller.signal.removeEventListener("abort", leave);
    });
  }

  /** Starts a round that nobody waits for, and returns its id once that would survive a crash. */
  async detach(request: RoundRequest, caller: Asker): Promise<string> {
    // A config that can't be used is reported now, since nobody may ever ask about the job.
    for (const name of request.targets) this.targets.config(name, { ...caller, progress: () => {} });
    const { round } = this.begin({ ...request, outlivesCaller: true }, caller, request.timeout);
    await round.live.save().catch((error: unknown) => {
      round.cancel(toBridgeError(error), "unsent");
      throw error;
    });
    return round.id;
  }

  /** A round's replies on these targets. Those that we lost sight of are looked up in their conversations first. */
  async wait(
    stored: StoredJob,
    targets: string[] | undefined,
    waiting: { timeout?: number; stream?: boolean },
    caller: Asker,
  ): Promise<Reply[]> {
    const { id } = stored.job;
    const round = this.running.get(id) ?? this.resume(stored, caller);
    if (!round) return this.repliesOf(stored, targets);
    const [began, { hasLostSight }] = [Date.now(), round];
    const replies = await round.wait(targets, waiting, caller);
    if (!hasLostSight || round.live.job.state === "running") return replies;
    // The round was still writing down its loss when this caller came, and the caller has come for the look-up.
    await round.live.settled;
    const timeout = waiting.timeout && Math.max(0, waiting.timeout - (Date.now() - began) / 1000);
    return this.wait(await this.jobs.find(id), targets, { ...waiting, timeout }, caller);
  }

  /** A round's replies as they stand. */
  repliesOf(stored: StoredJob, targets?: string[]): Reply[] {
    const all = this.running.get(stored.job.id)?.replies() ?? stored.exchanges.map((one) => storedReply(stored, one));
    return all.filter(isFrom(targets));
  }

  /** Starts a round that nobody waits for, at once. */
  start(request: RoundRequest, caller: Asker): string {
    return this.begin(request, caller).round.id;
  }

  /** Makes a round of an exchange that is already under way. `follow` must leave the reply in the record. */
  adopt(about: WindowRound, record: StoredExchange, follow: (share: Share) => Promise<void>): void {
    const job = { kind: "round" as const, title: `Ask ${record.target}`, targets: [record.target], ...about };
    const round = new Round(
      this.jobs.begin(job, () => {}),
      lookUpSeconds,
    );
    void round.run(record, follow);
    this.track(round);
    round.live.save().catch(() => {});
  }

  find(id: string): Round | undefined {
    return this.running.get(id);
  }

  withdrawUnsent(id: string): void {
    this.running.get(id)?.cancel(cancelled(), "unsent");
  }

  private begin(request: RoundRequest, caller: Asker, patience?: number) {
    const { targets, session, prompt, judge } = request;
    const recovered = session && this.recover(session, caller);
    const about = { kind: "round", title: `Ask ${targets.join(", ")}`, targets, session: session?.name } as const;
    const configs = targets.map((name) => [name, attempt(() => this.targets.config(name, caller))] as const);
    const longest = Math.max(
      0,
      ...configs.map(([, config]) => (config instanceof Error ? 0 : config.timeouts.working_wait)),
    );
    const round = new Round(
      this.jobs.begin({ ...about, ...request.window?.about }, caller.progress),
      patience ?? longest,
    );
    const recorded = Boolean(session ?? request.outlivesCaller);
    const since = Date.now();

    /** Starts one exchange. `message` may wait for what it needs, and whatever it throws becomes a failed reply. */
    const start = (
      target: string,
      config: TargetConfig | Error,
      role: "judge" | undefined,
      message: (share: Share) => Promise<RoundRequest>,
    ) => {
      const { promise: answer, resolve } = Promise.withResolvers<Reply>();
      // Whether the chat is a temporary one shows only in its pane, so no text is kept before then.
      const unsentRecord = { target, role, hasFiles: false, mayHaveGone: false, keepsText: false };
      const fromWindow = request.window?.shares[target]?.record;
      void round.run({ ...unsentRecord, ...(fromWindow && { ...fromWindow, prompt }) }, async (share) => {
        try {
          if (config instanceof Error) throw config;
          const own = await message(share);
          share.note({ ...aboutMessage(own), schema: own.answer?.schema });
          const model = fromWindow?.retry?.model ?? own.model;
          resolve(await this.sender.send(own, share, { ...own, model, config, recorded, onAnswer: resolve }));
        } catch (error) {
          const keepsText =
            fromWindow?.keepsText ?? (!(config instanceof Error) && config.history && !request.temporary);
          const { mayHaveGone: sent, reply: known } = share.record;
          const reply = known ?? { ...unsent(target, toBridgeError(error), since), sent, job_id: round.id, role };
          if (sent) share.note({ reply, ...(!known && { lost: true }) });
          else share.note({ reply, ...(!role && { prompt }), keepsText });
          resolve(reply);
        }
      });
      return answer;
    };

    const answers = configs.map(([target, config]) =>
      start(target, config, undefined, async ({ signal }) => {
        if (recovered) await awaitRecovery(recovered, request.timeout ?? longest, signal);
        return request;
      }),
    );
    if (judge) {
      const verdict = start(
        judge,
        attempt(() => this.targets.config(judge, caller)),
        "judge",
        async ({ signal }) => {
          const replies = await abortable(Promise.all(answers.slice(0, targets.length)), signal);
          return judgeRequest(request, judge, replies);
        },
      );
      answers.push(verdict);
    }
    this.track(round, !session && !request.background);
    if (recorded) round.live.save().catch(() => {});
    return { round, answers };
  }

  /** Takes a stored round up again if any of its replies may be found on its site. */
  private resume(stored: StoredJob, caller: Asker): Round | undefined {
    if (!stored.exchanges.some(needsLookUp)) return undefined;
    const round = new Round(
      this.jobs.begin(stored.job, () => {}),
      lookUpSeconds,
    );
    for (const exchange of stored.exchanges) {
      const lost = needsLookUp(exchange);
      const record: StoredExchange = { ...exchange, reply: lost ? undefined : storedReply(stored, exchange) };
      void round.run(record, async (share) => {
        if (!lost) return;
        try {
          const config: TargetConfig = this.targets.config(record.target, caller);
          await this.targets.background.use(config, { url: record.url }, share, (chat) =>
            lookUpShare(chat, share, config, exchange.reply),
          );
        } catch (error) {
          failLookUp(share, toBridgeError(error), exchange.reply);
        }
      });
    }
    this.track(round);
    return round;
  }

  /** A follow-up must not go into a reply that is still being written, or miss a conversation that got its address late. */
  private recover(session: Session, caller: Asker): Promise<unknown> {
    const known = this.recovered.get(session);
    if (known) return known;
    const recovering = this.jobs.roundsOf(session.name, recoveredRounds).then(async (rounds) => {
      for (const target of session.targets) {
        const shareOf = ({ exchanges }: StoredJob) => exchanges.find((one) => isFrom([target])(one) && one.mayHaveGone);
        const id = rounds.findLast(shareOf)?.job.id;
        if (id === undefined) continue;
        const stored = await this.jobs.find(id);
        await (this.running.get(id) ?? this.resume(stored, caller))?.live.ended;
        session.adopt(target, shareOf(await this.jobs.find(id))?.url);
      }
    });
    const settled = Promise.allSettled([recovering]);
    this.recovered.set(session, settled);
    return settled;
  }

  private track(round: Round, inView = false): void {
    this.running.set(round.id, round);
    this.started.emit({ round, inView });
    void round.finish().finally(() => this.running.delete(round.id));
  }
}

/** How long a look-up is waited for by default. Each of its steps has a shorter deadline of its own. */
const lookUpSeconds = 3600;
/** Rounds that were only queued at a crash come after the one that was in flight. */
const recoveredRounds = 20;

function awaitRecovery(recovered: Promise<unknown>, seconds: number, signal: AbortSignal): Promise<unknown> {
  const late = () =>
    new BridgeError(
      "E012",
      `The session's last reply was still being looked up after ${seconds} s. Nothing was sent. See \`ai-cli-bridge jobs\`, then retry.`,
    );
  return within(seconds * 1000, late, signal, (signal) => abortable(recovered, signal));
}

/** The judge gets a fresh conversation, and the files that the others got. */
function judgeRequest(
  { prompt, bundle, files, timeout, temporary, callerId }: RoundRequest,
  judge: string,
  replies: Reply[],
): RoundRequest {
  return {
    prompt: judgePrompt(judge, prompt, replies),
    bundle: bundle && { ...bundle, prompt: judgePrompt(judge, bundle.prompt, replies) },
    targets: [judge],
    background: true,
    paced: false,
    files,
    timeout,
    temporary,
    callerId,
  };
}

function attempt<Value>(work: () => Value): Value | Error {
  try {
    return work();
  } catch (error) {
    return toBridgeError(error);
  }
}
