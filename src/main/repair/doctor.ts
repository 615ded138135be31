import { accessSync, constants } from "node:fs";
import type { Caller } from "../../shared/caller";
import type { Result } from "../../shared/methods";
import type { Check, SelectorReport } from "../../shared/methods/diagnostics";
import type { LivePage } from "../conversation/live-page";
import type { ConfigReader, OpenTargets } from "../sessions/open-targets";
import { drawnWithinMs, examineSelectors } from "./selector-reports";
import { needsComposer } from "../targets/app-targets";
import type { Configs } from "../targets/configs";
import { withoutUrlSecrets } from "../targets/log";
import { configChecks, permissionChecks } from "../targets/setup-checks";
import { belongsToSite } from "../targets/site-hosts";
import { probe } from "../sessions/status";

function profileCheck(path: string): Check {
  try {
    accessSync(path, constants.R_OK | constants.W_OK);
    return { name: "Profile", status: "ok", message: path };
  } catch {
    return {
      name: "Profile",
      status: "error",
      message: `${path} is missing or can't be written. Close the target and open it again.`,
    };
  }
}

function selectorCheck({ part, state, matches, score = 0, fix, candidates }: SelectorReport, page: LivePage): Check {
  const name = `Selector ${part}`;
  if (page.signals.invalid.includes(part))
    return { name, status: "error", message: "E004 is not valid CSS. Correct it in the config." };
  const best = candidates.map((candidate) => `${candidate.selector} (${candidate.score.toFixed(2)})`).join("; ");
  switch (state) {
    case "matching":
      return { name, status: "ok", message: `matching (${matches})` };
    case "not_expected":
      return { name, status: "ok", message: "not expected right now" };
    case "fallback":
      return {
        name,
        status: page.config.learning ? "ok" : "warning",
        message: `found by fallback (score ${score.toFixed(2)}). Suggested fix, which \`doctor --repair\` applies: ${fix}`,
      };
    case "missing":
      return {
        name,
        status: "error",
        message: `E004 missing: it matches nothing. ${best && `Best candidates: ${best}. `}Update it in the config, or run \`ai-cli-bridge teach ${page.config.name}\`.`,
      };
  }
}

/** The site's server is asked for its start page's headers, since a page that has loaded stays up when it goes away. */
async function siteCheck(page: LivePage, signal: AbortSignal): Promise<Check> {
  const { name, base_url } = page.config;
  const { protocol, host } = new URL(base_url);
  const site = `${protocol}//${host}`;
  const unanswered = page.signals.url === "about:blank" ? "no answer yet" : undefined;
  const fault =
    page.unreachable ?? unanswered ?? (await page.pane.call("reach", base_url, signal).catch(() => undefined));
  if (!fault) return { name: "Site", status: "ok", message: `Reachable (${site})` };
  const message = `E002 ${site} can't be reached (${fault}). Check the network and base_url, then run \`ai-cli-bridge reload -t ${name}\`.`;
  return { name: "Site", status: "error", message };
}

function signInCheck(page: LivePage): Check {
  const name = "Sign-in";
  if (page.humanCheck)
    return {
      name,
      status: "error",
      message: "E011 The site wants a person to pass a human check. Pass it in its pane.",
    };
  if (page.signedOut) {
    const message = `E002 Signed out. Sign in in its pane, or run \`ai-cli-bridge login ${page.config.name}\`.`;
    return { name, status: "error", message };
  }
  if (!belongsToSite(new URL(page.signals.url), page.config) && page.signals.composer === "missing") {
    const message = "E002 The pane is on another site, perhaps to sign in. Finish there, or go back to the chat.";
    return { name, status: "error", message };
  }
  return { name, status: "ok", message: "The site doesn't ask for one" };
}

/** Whether the pane can show the chat at all. Until it can, nothing is known about the selectors. */
async function accessChecks(page: LivePage, signal: AbortSignal): Promise<Check[]> {
  if (page.config.host === "app" && !page.unreachable) {
    const window: Check = {
      name: "App",
      status: "ok",
      message: `Its window shows ${withoutUrlSecrets(page.signals.url)}`,
    };
    return needsComposer(page.config) ? [window, signInCheck(page)] : [window];
  }
  // A sign-in form takes a moment to show.
  const left = page.loadedAt + drawnWithinMs - Date.now();
  await page.refresh(signal);
  await page.until(left, signal, () => !page.loading);
  const site = await siteCheck(page, signal);
  return site.status === "ok" ? [site, signInCheck(page)] : [site];
}

/** Checks an open target: its site, its sign-in, its config, its files, and each selector against the page as it is now. */
export async function doctor(
  targets: OpenTargets,
  configs: Configs,
  given: string | undefined,
  call: Caller & ConfigReader,
): Promise<Result<"doctor">> {
  const target = targets.require(given);
  const { page, name } = target.chat;
  const config = configChecks(configs, name, call.env);
  if (!config.some(({ status }) => status === "error")) targets.require(name, { ...call, progress: () => {} });
  const responsive = (await probe(target)) !== undefined;
  const access = responsive ? await accessChecks(page, call.signal) : [];
  const showsChat = responsive && needsComposer(page.config) && access.every(({ status }) => status === "ok");
  const selectors = showsChat ? (await examineSelectors(page, call.signal)).reports : [];
  const checks: Check[] = [
    ...access,
    ...config,
    ...permissionChecks(configs),
    profileCheck(configs.profile(name)),
    target.lock.held
      ? { name: "Lock", status: "ok", message: "Held" }
      : { name: "Lock", status: "warning", message: "Its file is missing. Close the target and open it again." },
    responsive
      ? { name: "Browser", status: "ok", message: "Responsive" }
      : { name: "Browser", status: "error", message: "No answer within 2 s. Reload the pane." },
    ...selectors.map((report) => selectorCheck(report, page)),
  ];
  targets.noteDoctorRun(name);
  return { target: name, ok: checks.every(({ status }) => status === "ok"), checks, selectors };
}
