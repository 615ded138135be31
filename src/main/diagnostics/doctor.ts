import { accessSync, constants } from "node:fs";
import { eventually } from "../../node/deadline";
import type { Part } from "../../shared/config";
import type { Check } from "../../shared/methods/diagnostics";
import type { LivePage } from "../chat/live-page";
import type { OpenTargets } from "../chat/open-targets";
import type { Handler } from "../rpc/handler";
import type { Configs } from "../targets/configs";
import { configChecks, permissionChecks } from "../targets/setup-checks";
import { probe } from "./status";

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

async function selectorCheck(page: LivePage, part: Part, signal: AbortSignal): Promise<Check> {
  const name = `Selector ${part}`;
  if (page.signals.invalid.includes(part))
    return { name, status: "error", message: "E004 is not valid CSS. Correct it in the config." };
  const expected = part === "input_box" || (part === "message_blocks" && page.transcript.siteId !== undefined);
  const count = await eventually(expected ? 5000 : 0, signal, () => page.pane.call("matchCount", part, signal));
  if (count) return { name, status: "ok", message: `matches ${count}` };
  return expected
    ? { name, status: "error", message: "E004 matches nothing. Update it in the config." }
    : { name, status: "ok", message: "not expected right now" };
}

export function doctorHandler(targets: OpenTargets, configs: Configs): Handler<"doctor"> {
  return async (params, call) => {
    const target = targets.require(params.target);
    const { page, name } = target.chat;
    const config = configChecks(configs, name, call.env);
    if (!config.some(({ status }) => status === "error")) targets.require(name, { ...call, progress: () => {} });
    const responsive = (await probe(target)) !== undefined;
    if (responsive) await page.refresh(call.signal);
    const parts = responsive ? (Object.keys(page.config.selectors) as Part[]) : [];
    const checks: Check[] = [
      ...config,
      ...permissionChecks(configs),
      profileCheck(configs.profile(name)),
      target.lock.held
        ? { name: "Lock", status: "ok", message: "Held" }
        : { name: "Lock", status: "warning", message: "Its file is missing. Close the target and open it again." },
      responsive
        ? { name: "Browser", status: "ok", message: "Responsive" }
        : { name: "Browser", status: "error", message: "No answer within 2 s. Reload the pane." },
      ...(await Promise.all(parts.map((part) => selectorCheck(page, part, call.signal)))),
    ];
    target.lastDoctor = new Date();
    return { target: name, ok: checks.every(({ status }) => status === "ok"), checks, selectors: [] };
  };
}
