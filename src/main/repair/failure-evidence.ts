import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { writePrivateFile } from "../../node/write-file";
import type { Chat } from "../sessions/chat";
import { withoutSecrets } from "../targets/log";
import { secretsTypedAt } from "../vault/redaction";
import { pageTimings } from "../conversation/timings";

const keptFiles = 20;
const keptSteps = 60;

/** A path in logs/ for a new file of this kind, after deleting the oldest of that kind. */
export function newEvidencePath(folder: string, kind: "failure" | "report", target: string): string {
  const earlier = readdirSync(folder).filter((file) => file.startsWith(`${kind}-`) && /\.(png|json|txt)$/.test(file));
  for (const file of earlier.sort().slice(0, -(keptFiles - 2))) rmSync(join(folder, file), { force: true });
  return join(folder, `${kind}-${new Date().toISOString().replace(/[:.]/g, "-")}-${target}`);
}

/** Has each failed exchange leave a screenshot, and the steps that led to it, in logs/. */
export function keepFailureEvidence(chat: Chat): void {
  const { page } = chat;
  const steps: { time: string; step: string }[] = [];
  page.changed.on(() => {
    const { composer, spinner, errors, login } = page.signals;
    const step = `composer ${composer}, ${page.transcript.turns.length} turns, spinner ${spinner ? "on" : "off"}, ${errors.length} banners${login ? ", signed out" : ""}${chat.replying ? ", awaiting the reply" : ""}`;
    if (step === steps.at(-1)?.step) return;
    if (steps.push({ time: new Date().toISOString(), step }) > keptSteps) steps.shift();
  });

  chat.exchanges.afterEach(async (exchange, { error, status, sent, elapsed_ms }) => {
    const taken = steps.splice(0);
    const isPrivate = () =>
      !page.config.history || page.transcript.temporary || page.signals.temporary || exchange.transcript.temporary;
    if (!error || isPrivate()) return;
    // This picture has nothing blacked out, so there is none of a site that was given a credential.
    const picture =
      page.alive.aborted || secretsTypedAt(page.signals.url).length > 0
        ? undefined
        : await page.pane.screenshot(AbortSignal.timeout(pageTimings.failureScreenshot)).catch(() => undefined);
    const { transcript } = page;
    const shown = transcript.turns.length > 0 ? await chat.capturer.save(page, transcript).catch(() => null) : null;
    // A conversation that shows turns and has no id was deleted, and no later deletion would remove its screenshot.
    if (isPrivate() || shown === undefined) return;
    const path = newEvidencePath(page.log.folder, "failure", chat.name);
    const record = {
      target: chat.name,
      conversation_id: shown,
      url: withoutSecrets(page.signals.url),
      status,
      sent,
      elapsed_ms,
      error: { code: error.code, message: withoutSecrets(error.message) },
      steps: [...taken, { time: new Date().toISOString(), step: `failed with ${error.code}` }],
      fallbacks: page.signals.guesses,
    };
    writePrivateFile(`${path}.json`, `${JSON.stringify(record, null, 2)}\n`);
    if (picture) writePrivateFile(`${path}.png`, picture);
    page.log.info(`The failure's steps${picture ? " and screenshot" : ""} are in ${path}.*`);
  });
}
