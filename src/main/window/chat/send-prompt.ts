import { toBridgeError } from "../../../shared/errors";
import type { RetryRecord } from "../../../shared/job-records";
import type { WindowParams } from "../../../shared/window";
import type { TargetFailures } from "../../../shared/window-chat";
import { stopExchange } from "../../exchange/stop";
import { roundRequest } from "../../handlers/round-request";
import type { WindowShare } from "../../jobs/rounds/rounds";
import type { Session } from "../../sessions/session";
import { asCall, keepsText, type ChatContext } from "./context";
import type { PaneSession } from "./pane-session";

/** Where a prompt that is written now belongs. */
export function writtenFor(session: Session, target: string): Pick<RetryRecord, "serial" | "url" | "opens"> {
  return { serial: session.serialOn(target), url: session.urlOn(target), opens: !session.hasBegunOn(target) };
}

/** Starts a round of the panes' session. If this throws, nothing was sent. */
export function sendPrompt(context: ChatContext, panes: PaneSession, given: WindowParams<"sendPrompt">): Promise<void> {
  const { services } = context;
  const { draft, targets, models, place, origin, about } = given;
  const ask = {
    targets,
    prompt: draft.text,
    attach: draft.files,
    template: draft.template?.name,
    params: draft.params,
  };
  return asCall(context, "ask", ask, async (params, call) => {
    const request = await roundRequest(services, params, call);
    if (given.session !== undefined) await services.sessions.require(given.session);
    const shown = place === "panes" ? request.targets.flatMap((target) => panes.settledPane(target) ?? []) : [];
    const session = await panes.choose(request.targets, shown);
    const shareOf = (target: string): WindowShare => {
      // A pane that is still loading the page where the person left it is about to show that conversation.
      const isOpening = services.targets.find(target) && !panes.isMoving(target) && !session.hasBegunOn(target);
      const asShown = shown.some(({ name }) => name === target) || (place === "panes" && isOpening);
      const retry = { files: draft.files, model: models[target] ?? request.model, ...writtenFor(session, target) };
      return { pane: asShown ? "as_shown" : "session", record: { retry, keepsText: keepsText(context, target) } };
    };
    const shares = Object.fromEntries(request.targets.map((target) => [target, shareOf(target)]));
    services.rounds.start({ ...request, session, window: { about: { origin, about }, shares } }, call);
  });
}

/** Stops the window's rounds, those of the session in view, and any other reply in the person's panes. */
export async function stopReplies(context: ChatContext, viewed: string | undefined): Promise<TargetFailures> {
  const { jobs, targets } = context.services;
  const ours = jobs.running.filter(
    ({ job }) => job.origin !== "pane" && (job.origin ?? (viewed !== undefined && job.session === viewed)),
  );
  for (const live of ours) await jobs.cancel(live.job.id);
  const stopping = targets.all.map(async ({ chat: { name: target, exchanges } }): Promise<TargetFailures> => {
    const exchange = exchanges.inProgress;
    if (!exchange || ours.some(({ job }) => job.id === exchange.jobId)) return [];
    return asCall(context, "stop", { target }, (_, { signal }) => stopExchange(exchange, signal)).then(
      () => [],
      (error: unknown) => [{ target, error: toBridgeError(error).toJSON() }],
    );
  });
  return (await Promise.all(stopping)).flat();
}
