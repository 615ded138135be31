import type { WindowParams, WindowResult } from "../../../shared/window";
import type { SessionView } from "../../../shared/window-chat";
import { preview } from "../../conversation/preview";
import type { Round } from "../../jobs/rounds/round";
import type { ChatContext } from "./context";
import { isWindowSession, type PaneSession } from "./pane-session";
import { roundView } from "./round-view";

const keptCommandRounds = 20;

/** Gives the window its sessions and their rounds, and tells it of each change to those in view. */
export class SessionFeed {
  constructor(
    private readonly context: ChatContext,
    private readonly panes: PaneSession,
  ) {
    const { rounds, sessions } = context.services;
    sessions.changed.on(() => context.send({ type: "sessions_changed" }));
    rounds.started.on(({ round, inView }) => this.follow(round, inView));
  }

  /** The session in Compare, which is the panes' own unless the person has opened another. */
  get viewed(): string | undefined {
    return this.context.state.current.compare?.session ?? this.panes.name;
  }

  async sessions(): Promise<SessionView[]> {
    const { sessions, jobs } = this.context.services;
    const listed = await sessions.list();
    const { inMemory } = jobs;
    return listed.map(({ name, title, opening, conversations, created_at }) => {
      const own = inMemory.filter(({ job }) => job.session === name);
      const fromWindow = isWindowSession(name);
      const firstWords = opening ?? own[0]?.exchanges[0]?.prompt;
      return {
        name,
        title: title ?? (fromWindow ? (firstWords ? preview(firstWords) : undefined) : name),
        targets: conversations.map(({ target }) => target),
        createdAt: created_at,
        fromWindow,
        running: own.some(({ job }) => job.state === "running"),
      };
    });
  }

  /** The panes' own session is shown together with what commands have asked in those panes. */
  async rounds({ session = this.panes.name, limit }: WindowParams<"listRounds">): Promise<WindowResult<"listRounds">> {
    const { jobs, rounds } = this.context.services;
    const own = session === undefined ? [] : await jobs.roundsOf(session, limit && limit + 1);
    const ids = session === this.panes.name ? this.context.state.current.commandRounds : [];
    // Old jobs outside a session are forgotten.
    const others = await Promise.all(ids.map((id) => jobs.find(id).catch(() => [])));
    const all = [...own, ...others.flat()].sort((a, b) => a.job.started_at.localeCompare(b.job.started_at));
    const latest = limit ? all.slice(-limit) : all;
    const views = latest.map((stored) => roundView(stored, rounds.find(stored.job.id)));
    return { rounds: views, hasEarlier: latest.length < all.length };
  }

  /** Tells the window of a change that the round itself doesn't announce. */
  async publish(id: string): Promise<void> {
    const { jobs, rounds } = this.context.services;
    this.context.send({ type: "round", round: roundView(await jobs.find(id), rounds.find(id)) });
  }

  private follow(round: Round, inView: boolean): void {
    const { state, send } = this.context;
    const { id, live } = round;
    const { session } = live.job;
    if (inView) state.update({ commandRounds: [...state.current.commandRounds, id].slice(-keptCommandRounds) });
    const isViewed = () =>
      session === undefined
        ? this.viewed === this.panes.name && state.current.commandRounds.includes(id)
        : session === this.viewed;
    const publish = () => isViewed() && send({ type: "round", round: roundView(live.record, round) });
    const publishWithSession = () => {
      publish();
      if (session !== undefined) send({ type: "sessions_changed" });
    };
    round.changed.on(publish);
    round.progress.on((update) => {
      if (update.type === "text" && state.current.compare && isViewed())
        send({ type: "round_text", id, target: update.target, text: update.text });
    });
    publishWithSession();
    void live.ended.then(publishWithSession);
  }
}
