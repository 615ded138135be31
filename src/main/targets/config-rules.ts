import { parse as parseSelector } from "css-what";
import type { Env } from "../../node/paths";
import { appConfigSchema, configSchema, parts, timeoutsSchema, type TargetConfig } from "../../shared/config";
import { BridgeError } from "../../shared/errors";
import { hostProblem } from "./app-targets";
import { isJsonObject, type Json } from "./config-file";

export const placeholder = "PLACEHOLDER";
const requiredParts = ["input_box", "send_button", "message_blocks"] as const;

interface Problem {
  key: string;
  message: string;
}

const overridable: Record<string, string[]> = {
  ...Object.fromEntries(
    Object.keys(timeoutsSchema.shape).map((key) => [`AI_CLI_BRIDGE_TIMEOUT_${key.toUpperCase()}`, ["timeouts", key]]),
  ),
  AI_CLI_BRIDGE_RESPONSE_STABILITY_MS: ["timeouts", "response_stability_ms"],
  ...Object.fromEntries(
    ["base_url", "log_level", "completion", "min_interval_ms"].map((key) => [
      `AI_CLI_BRIDGE_${key.toUpperCase()}`,
      [key],
    ]),
  ),
};

/** A config on top of its preset. A selector given in the config replaces the preset's whole list. */
export function merge(base: Json, own: Json): Json {
  const section = (key: string) => {
    const [theirs, ours] = [base[key], own[key]];
    return isJsonObject(theirs) && isJsonObject(ours) ? { [key]: { ...theirs, ...ours } } : {};
  };
  return { ...base, ...own, ...section("selectors"), ...section("timeouts") };
}

/** Checks a config and applies the environment. `source` is what errors call it. */
export function validate(
  name: string,
  source: string,
  json: Json,
  env: Env,
): { config: TargetConfig; warnings: string[] } {
  const version = json.schema_version;
  if (typeof version === "string" && /^(?!1(\.|$))\d+(\.\d+)*$/.test(version)) {
    throw new BridgeError(
      "E008",
      `${source} has schema_version ${version}, and this release reads 1.x.x. Update the config, or use a release that matches it.`,
    );
  }
  const { known, unknown } = splitUnknown(json);
  const origins = applyEnvironment(known, env);
  const isApp = known.host === "app";
  // A desktop app needs no selectors. If it is a chat, its first exchange supplies them.
  if (isApp && !(isJsonObject(known.selectors) && known.selectors.message_blocks)) known.learning = true;
  const parsed = (isApp ? appConfigSchema : configSchema).safeParse(known);
  const problems: Problem[] = [
    ...(typeof version === "string" && !/^1\.\d+\.\d+$/.test(version)
      ? [{ key: "schema_version", message: 'must be like "1.0.0"' }]
      : []),
    ...placeholdersIn(known),
    ...(parsed.error?.issues.map(({ path, message }) => ({ key: path.slice(0, 2).join("."), message })) ?? []),
    ...(parsed.data ? [hostProblem(parsed.data) ?? [], selectorProblems(parsed.data)].flat() : []),
  ].filter(({ key }, index, all) => all.findIndex((other) => other.key === key) === index);
  if (!parsed.data || problems.length > 0) {
    const listed = problems.map(
      ({ key, message }) =>
        `${key}${origins.has(key) ? ` (from ${origins.get(key)})` : ""} ${message.replace(/^Invalid \w+/, "is wrong")}`,
    );
    throw new BridgeError(
      problems.every(({ message }) => message.includes("CSS")) ? "E004" : "E003",
      `${source} is invalid: ${listed.join("; ")}. Fix it, then run \`ai-cli-bridge doctor --startup\`.`,
      { problems },
    );
  }
  const warnings =
    unknown.length > 0 ? [`${source} has unknown fields, which are ignored: ${unknown.join(", ")}.`] : [];
  const { timeouts } = parsed.data;
  // A `response_wait` that someone has chosen is their limit, however visibly the site is working.
  const chosen = isJsonObject(known.timeouts) ? known.timeouts : {};
  const isLimit = chosen.response_wait !== undefined && chosen.working_wait === undefined;
  const working_wait = Math.max(timeouts.response_wait, isLimit ? 0 : timeouts.working_wait);
  return { config: { ...parsed.data, timeouts: { ...timeouts, working_wait }, name }, warnings };
}

export function splitUnknown(json: Json, { keepNull = false } = {}): { known: Json; unknown: string[] } {
  const unknown: string[] = [];
  const keep = (section: Json, keys: readonly string[], prefix: string): Json => {
    unknown.push(
      ...Object.keys(section)
        .filter((key) => !keys.includes(key) && key !== "$schema")
        .map((key) => prefix + key),
    );
    // A null takes a preset's value away.
    return Object.fromEntries(
      Object.entries(section).filter(([key, value]) => keys.includes(key) && (keepNull || value !== null)),
    );
  };
  const known = keep(json, Object.keys(configSchema.shape), "");
  if (isJsonObject(known.selectors)) known.selectors = keep(known.selectors, parts, "selectors.");
  if (isJsonObject(known.timeouts))
    known.timeouts = keep(known.timeouts, Object.keys(timeoutsSchema.shape), "timeouts.");
  return { known, unknown };
}

/** Returns the variable that each overridden key came from. */
function applyEnvironment(json: Json, env: Env): Map<string, string> {
  const origins = new Map<string, string>();
  for (const [variable, path] of Object.entries(overridable)) {
    const given = env[variable]?.trim();
    const [key, inner] = path;
    if (!given || !key) continue;
    const value = Number.isNaN(Number(given)) ? given : Number(given);
    const section = json[key];
    json[key] = inner ? { ...(isJsonObject(section) && section), [inner]: value } : value;
    origins.set(path.join("."), variable);
  }
  return origins;
}

function isPlaceholder(value: unknown): boolean {
  if (typeof value !== "string") return false;
  // `textarea[placeholder*=Ask]` and `.todo-list` are real selectors.
  const bare = value.replace(/\[[^\]]*\]/g, "[]").trim();
  return (
    /(?<![A-Za-z])(PLACEHOLDER|TODO|TBD|FIXME|(REPLACE|CHANGE|FILL)[_ -]?(ME|THIS|IN|WITH)|YOUR_)(?![a-z])/.test(
      bare,
    ) ||
    /^(placeholder|todo|tbd|changeme|replace[_-]?me|\.{3}|…)$/i.test(bare) ||
    /<[^<>]+>|\{\{[^{}]*\}\}/.test(bare)
  );
}

function placeholdersIn(json: Json): Problem[] {
  const selectors = Object.entries(isJsonObject(json.selectors) ? json.selectors : {}).map(
    ([part, value]) => [`selectors.${part}`, value] as const,
  );
  return [["base_url", json.base_url] as const, ["ai_target", json.ai_target] as const, ...selectors]
    .filter(([, value]) => [value].flat().some(isPlaceholder))
    .map(([key]) => ({ key, message: "is still a placeholder" }));
}

function selectorProblems({ selectors, learning, send_with }: Omit<TargetConfig, "name">): Problem[] {
  const missing = requiredParts
    .filter((part) => !selectors[part]?.length && !learning && !(part === "send_button" && send_with === "enter"))
    .map((part) => ({ key: `selectors.${part}`, message: "is required" }));
  const invalid = Object.entries(selectors).flatMap(([part, list]) =>
    list.flatMap((selector) => {
      const message = syntaxProblem(selector);
      return message ? [{ key: `selectors.${part}`, message: `${message}: ${selector}` }] : [];
    }),
  );
  return [...missing, ...invalid];
}

function syntaxProblem(selector: string): string | undefined {
  if (/^\s*(xpath=|\(*\.?\/)/.test(selector)) return "is XPath, and only CSS is supported";
  try {
    parseSelector(selector);
    return undefined;
  } catch {
    return "is not a valid CSS selector";
  }
}
