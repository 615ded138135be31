import { existsSync } from "node:fs";
import { neverAborts } from "../../node/deadline";
import type { AppEvent } from "../../shared/events";
import type { CallMethod } from "../../shared/methods/call-method";
import type { FlowOffer } from "../../shared/methods/library";
import { wantsDryRun, type Mode } from "../../shared/modes";
import type { Scheduler } from "../jobs/schedules/scheduler";
import type { Triggers } from "../jobs/triggers/triggers";
import { connectionState, type Connection } from "../policy/connection";
import type { Dispatch } from "../rpc/dispatch";
import { logError } from "../targets/error-log";
import type { OpenTargets, OpenTargetsParts } from "../sessions/open-targets";

// Like any caller, the app says which display it is on.
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => /^(WAYLAND_)?DISPLAY$/.test(name)));

/** Starts the flows that nobody calls for: those on a schedule, and those with a trigger. Each part loads when needed. */
export class Unattended {
  private scheduling?: Promise<Scheduler>;
  private triggering?: Promise<Triggers>;
  private readonly stops: (() => void)[] = [];
  private stopped = false;

  constructor(
    private readonly services: OpenTargetsParts & { targets: OpenTargets },
    private readonly dispatch: Dispatch,
  ) {}

  start(): void {
    if (wantsDryRun(process.env)) return;
    const { configs, events } = this.services;
    const review = (part: Promise<{ review(): void }>) =>
      void part.then((loaded) => loaded.review()).catch((error: unknown) => logError(error, "unattended flows"));
    const hear = ({ type }: AppEvent) => {
      const mayTrigger = type === "pane" || type === "pane_closed" || type === "flows_changed";
      if (mayTrigger && (this.triggering || existsSync(configs.paths.flows))) review(this.triggers());
    };
    this.stops.push(events.on(hear));
    if (existsSync(configs.paths.schedules)) review(this.scheduler());
  }

  stop(): void {
    this.stopped = true;
    for (const stop of this.stops) stop();
  }

  scheduler(): Promise<Scheduler> {
    return (this.scheduling ??= this.loadScheduler().then((scheduler) => this.own(scheduler)));
  }

  async offers(): Promise<FlowOffer[]> {
    return (await this.triggering)?.offers ?? [];
  }

  /** Only the window may call this or `forbid`, so that no script or agent can give the person's yes. */
  async allow(offer: Omit<FlowOffer, "self_contained">): Promise<void> {
    (await this.consents()).give(offer);
    this.services.events.emit({ type: "flows_changed" });
  }

  async forbid(flow: string): Promise<void> {
    (await this.consents()).withdraw(flow);
    this.services.events.emit({ type: "flows_changed" });
  }

  private own<Part extends { stop(): void }>(part: Part): Part {
    if (this.stopped) part.stop();
    this.stops.push(() => part.stop());
    return part;
  }

  private async consents() {
    return new (await import("../jobs/triggers/consents")).Consents(this.services.configs.paths);
  }

  private triggers(): Promise<Triggers> {
    return (this.triggering ??= this.loadTriggers().then((triggers) => this.own(triggers)));
  }

  /** Calls methods as a client would, so that the guard rails apply and the audit log names the cause. */
  private caller(own: Pick<Connection, "name" | "closed" | "journal">, mode: Mode): CallMethod {
    const connection = { ...own, notify: () => {} };
    connectionState(connection).mode = mode;
    const call = (method: string, params: object, options?: Parameters<CallMethod>[2]) =>
      this.dispatch({
        signal: own.closed,
        progress: () => {},
        ...options,
        connection,
        method,
        params: { ...params, _meta: { env } },
      });
    return call as CallMethod;
  }

  private async loadScheduler(): Promise<Scheduler> {
    const { configs, events } = this.services;
    const [{ Scheduler }, { ScheduleStore }, { performSchedule }] = await Promise.all([
      import("../jobs/schedules/scheduler"),
      import("../jobs/schedules/schedule-store"),
      import("../jobs/schedules/perform-schedule"),
    ]);
    return new Scheduler({
      store: new ScheduleStore(configs.paths, () => events.emit({ type: "schedules_changed" })),
      perform: (run) => {
        const { schedule, signal: closed, journal } = run;
        return performSchedule(run, this.caller({ name: `schedule ${schedule.name}`, closed, journal }, schedule.mode));
      },
      failed: (name) => events.emit({ type: "unattended_failure", cause: "schedule", name }),
    });
  }

  private async loadTriggers(): Promise<Triggers> {
    const { configs, events, targets } = this.services;
    const [{ Triggers }, { FlowLibrary, outFolderOf }, consents] = await Promise.all([
      import("../jobs/triggers/triggers"),
      import("../jobs/library/flow-library"),
      this.consents(),
    ]);
    const library = new FlowLibrary(configs.paths);
    const run = async ({ flow, target }: FlowOffer) => {
      const call = this.caller({ name: `trigger of ${flow}`, closed: neverAborts }, "standard");
      const params = { files: [library.path(flow)], out: outFolderOf(configs.paths, flow), target, screenshots: true };
      const result = await call("run", params).catch((error: unknown) => logError(error, `trigger of ${flow}`));
      if (!result?.passed && !this.stopped) events.emit({ type: "unattended_failure", cause: "trigger", name: flow });
    };
    return new Triggers({
      library,
      consents,
      targets,
      run,
      offered: (offers) => events.emit({ type: "flow_offers", offers }),
    });
  }
}
