import { z } from "zod";
import type { Env } from "../../node/paths";
import { noStartPage } from "../../shared/config";
import { methods, type MethodName } from "../../shared/methods";
import { archiveMethods } from "../../shared/methods/archive";
import { jobMethods } from "../../shared/methods/jobs";
import type { Method, Risk } from "../../shared/methods/method";
import { mirrorMethods } from "../../shared/methods/mirror";
import { presetMethods } from "../../shared/methods/presets";
import { protocolMethods } from "../../shared/methods/protocol";
import { sessionMethods } from "../../shared/methods/sessions";
import { targetMethods } from "../../shared/methods/targets";
import { exportFolder, type Mode } from "../../shared/modes";
import { loadableUrl } from "../conversation/conversation-url";
import { onOrigins, strayUrl, type PolicyContext } from "./context";
import { isWithin, placesOf } from "./real-path";

/** A call whose parameters have been checked. */
export interface Intent {
  method: MethodName;
  params: Record<string, unknown>;
  env: Env;
}

/** Something that the person has to allow. It holds no message text, because it is logged. */
export interface Concern {
  kind: Risk["kind"] | "stray_pane" | "other";
  what: string;
  where: string;
}

export type Verdict = { refusal: string } | { concerns: Concern[] };

// These sets list the exempt methods, so a new method is guarded by default.
const usesNoPane = new Set<string>([
  ...[archiveMethods, mirrorMethods, jobMethods, sessionMethods, targetMethods, presetMethods, protocolMethods].flatMap(
    Object.keys,
  ),
  ...(["status", "panes", "doctor.startup", "sync.targets", "quit", "add", "apps.add"] satisfies MethodName[]),
]);
const readsNoPage = new Set<string>(["open", "load", "close", "goto", "back", "show"] satisfies MethodName[]);
const allowedInSafeMode = new Set<string>([...readsNoPage, "stop", "reload", "new", "reveal", "sync"]);

/** The targets whose panes a call uses. */
export function panesOf({ method, params }: Intent, context: PolicyContext): string[] {
  const schema: z.ZodType = methods[method].params;
  const takesTarget = !(schema instanceof z.ZodObject) || "target" in schema.shape || "targets" in schema.shape;
  if (usesNoPane.has(method) || !takesTarget) return [];
  const given = [params.target, params.targets].flat().filter((name) => typeof name === "string");
  if (given.length === 0 && params.session !== undefined) return [];
  const names = given.length > 0 ? (context.expand?.(given) ?? given) : [undefined];
  return [...new Set(names.flatMap((name) => context.nameOf(name) ?? []))];
}

const originOf = (address: string) => {
  const url = URL.parse(address);
  return url ? `${url.protocol}//${url.host}` : "another site";
};

export function strayPanes(intent: Intent, context: PolicyContext): Concern[] {
  if (readsNoPage.has(intent.method)) return [];
  return panesOf(intent, context).flatMap((name) => {
    const url = strayUrl(context, name);
    const what = `Use a pane that has left its own site (${intent.method})`;
    return url ? [{ kind: "stray_pane", what, where: `${originOf(url)} in ${name}` }] : [];
  });
}

function concernsOf(risk: Risk, intent: Intent, context: PolicyContext): Concern[] {
  const { kind } = risk;
  const panes = risk.kind === "navigate" && risk.target ? [risk.target] : panesOf(intent, context);
  switch (risk.kind) {
    case "read_file": {
      const what = panes.length > 0 ? `Read a local file for ${panes.join(", ")}` : "Read a local file";
      return placesOf(risk.path).map((where) => ({ kind, what, where }));
    }
    case "command":
      return [{ kind, what: `Run or attach to a desktop app as ${placeOf(intent, [])}`, where: risk.command }];
    case "pane":
      return strayPanes({ ...intent, params: { target: risk.target } }, context);
    case "credential":
      return [{ kind, what: `Type the credential "${risk.name}" from the vault`, where: placeOf(intent, panes) }];
    case "write_file":
      return placesOf(risk.path)
        .filter((place) => !isWithin(place, exportFolder(context.paths)))
        .map((where) => ({ kind, what: "Write outside the export folder", where }));
    case "navigate":
      if (panes.length === 0) return [{ kind, what: "Load a site", where: originOf(risk.url) }];
      return panes.flatMap((name) => {
        const config = context.configOf(name);
        // A desktop app that is closed has no known address yet. Once open, it is refused any but its own.
        if (config.base_url === noStartPage) return [];
        const url = loadableUrl(risk.url, config);
        return onOrigins(url, config)
          ? []
          : [{ kind, what: "Load another site", where: `${originOf(url)} in ${name}` }];
      });
    default: {
      const [summary = ""] = methods[intent.method].summary.split(". ");
      const what = intent.method === "act" ? "Click and type in a page" : summary;
      return [{ kind, what, where: placeOf(intent, panes) }];
    }
  }
}

function placeOf({ method, params }: Intent, panes: string[]): string {
  const name = params.target ?? params.name;
  if (panes.length > 0) return panes.join(", ");
  return typeof name === "string" ? name.slice(0, 64) : method in archiveMethods ? "the archive" : "the app";
}

function scriptRefusal(intent: Intent, mode: Mode, context: PolicyContext): string | undefined {
  if (mode !== "trusted")
    return `Page script is not allowed in ${mode} mode. Set allow_page_script in the target's config, and use --mode trusted.`;
  const panes = panesOf(intent, context);
  if (panes.length === 0) return "Page script needs a target whose config allows it. Name one with -t.";
  const barred = panes.find((name) => !context.configOf(name).allow_page_script);
  return barred && `${barred}'s config does not allow page script. Set allow_page_script to true in it, then retry.`;
}

/** Decides whether a mode refuses a call, or what it needs approved. It has no effects and asks no one. */
export function judge(intent: Intent, mode: Mode, context: PolicyContext, further: Risk[] = []): Verdict {
  const { method, params, env } = intent;
  const definition: Method = methods[method];
  const risks = [...(definition.risks?.(params) ?? []), ...further];
  const refusal = risks.some(({ kind }) => kind === "script") && scriptRefusal(intent, mode, context);
  if (refusal) return { refusal };
  if (mode !== "safe") return { concerns: [] };
  if (risks.some(({ kind }) => kind === "vault"))
    return { refusal: "Safe mode can't read or change the vault. Ask the person to do it in the window." };
  if (env.AI_CLI_BRIDGE_BASE_URL?.trim() && !usesNoPane.has(method)) {
    return { refusal: "Safe mode keeps a target on its own site. Unset AI_CLI_BRIDGE_BASE_URL, then retry." };
  }
  const concerns = [...risks.flatMap((risk) => concernsOf(risk, intent, context)), ...strayPanes(intent, context)];
  if (definition.effect === "act" && !definition.risks && !allowedInSafeMode.has(method)) {
    concerns.push({ kind: "other", what: definition.summary, where: placeOf(intent, panesOf(intent, context)) });
  }
  return { concerns };
}
