import { parts } from "../../../shared/config";
import type { Result } from "../../../shared/methods";
import { isJsonObject, type Json } from "../config-file";
import { splitUnknown } from "../config-rules";
import type { Configs } from "../configs";
import { holdsNoIdentifier, impersonalAddress, isImpersonalSelector } from "../personal-text";
import { addressKeys, pageKeys } from "./fix-keys";

/** What a target's own file says about its site, without what it says about the person. */
export function exportFix(configs: Configs, given: string): Result<"presets.export"> {
  const { config } = configs.load(given);
  const own = configs.own(config.name);
  const { known } = splitUnknown(own);
  const left_out: string[] = [];
  // A second account's name may say whose it is, so a fix for a preset is named after the preset.
  const fix: Json = { schema_version: "1.0.0", ai_target: config.extends ?? config.name, extends: config.extends };
  if (config.app) left_out.push("app");
  if (!config.extends && config.host !== "app") {
    fix.base_url = impersonalAddress(config.base_url);
    if (fix.base_url !== new URL(config.base_url).href) left_out.push(`base_url, beyond ${String(fix.base_url)}`);
  }
  for (const key of [...pageKeys, ...addressKeys]) {
    const value = own[key] === null ? null : known[key];
    if (value === undefined) continue;
    if (typeof value === "number" || key === "timeouts" || holdsNoIdentifier(JSON.stringify(value))) fix[key] = value;
    else left_out.push(key);
  }

  const selectors: Json = {};
  for (const part of parts) {
    if (!isJsonObject(own.selectors) || own.selectors[part] === undefined) continue;
    const all = config.selectors[part] ?? [];
    const kept = all.filter(isImpersonalSelector);
    left_out.push(...all.filter((css) => !kept.includes(css)).map((css) => `selectors.${part}: ${css}`));
    if (kept.length > 0 || all.length === 0) selectors[part] = kept;
  }
  return { fix: { ...fix, selectors }, left_out };
}
