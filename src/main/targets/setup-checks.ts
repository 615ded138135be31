import { accessSync, constants } from "node:fs";
import { dirname } from "node:path";
import { displayType, noDisplay } from "../../node/display";
import { wantedElectron } from "../../node/electron-runtime";
import { isInstalledBundle } from "../../node/installation";
import type { Env } from "../../node/paths";
import { toBridgeError } from "../../shared/errors";
import type { Check } from "../../shared/methods/diagnostics";
import type { Configs } from "./configs";

export function runtimeChecks(env: Env): Check[] {
  const display = displayType(env);
  return [
    electronCheck(),
    { name: "Chromium", status: "ok", message: process.versions.chrome },
    display ? { name: "Display", status: "ok", message: `Available (${display})` } : failed("Display", noDisplay()),
  ];
}

function electronCheck(): Check {
  const [name, version] = ["Electron", process.versions.electron];
  if (parseInt(version) >= wantedElectron) return { name, status: "ok", message: version };
  let remedy = `Install the app again with Electron ${wantedElectron}`;
  if (process.env.ELECTRON_OVERRIDE_DIST_PATH) remedy = "Quit the app and unset ELECTRON_OVERRIDE_DIST_PATH";
  else if (!isInstalledBundle())
    remedy = `Quit the app and delete ${dirname(process.execPath)}, so that Electron ${wantedElectron} is downloaded`;
  return { name, status: "warning", message: `${version} is out of date, and lacks later security fixes. ${remedy}.` };
}

/** An out-of-date Electron is worth a warning, but the app works on it. */
export const allPass = (checks: Check[]) => checks.every(({ name, status }) => status === "ok" || name === "Electron");

export function permissionChecks(configs: Configs): Check[] {
  const name = "Permissions";
  try {
    configs.secureHome();
    const { config, data, cache, logs } = configs.paths;
    for (const folder of [config, data, cache, logs]) accessSync(folder, constants.R_OK | constants.W_OK);
  } catch (error) {
    return [failed(name, error)];
  }
  const corrections = configs.takeCorrections();
  if (corrections.length === 0) return [{ name, status: "ok", message: "Correct (0700)" }];
  return corrections.map((message) => ({ name, status: "warning", message }));
}

/** Checks one target's config, or all of them. */
export function configChecks(configs: Configs, target: string | undefined, env: Env): Check[] {
  const name = "Config";
  const attempt = (check: () => Check[]) => {
    try {
      return check();
    } catch (error) {
      return [failed(name, error)];
    }
  };
  const checkOne = (one: string) =>
    attempt(() => configs.load(one, env).warnings.map((message) => ({ name, status: "warning", message })));
  const problems = attempt(() => (target ? [target] : configs.configured()).flatMap(checkOne));
  return problems.length > 0 ? problems : [{ name, status: "ok", message: "Readable and valid" }];
}

function failed(name: string, thrown: unknown): Check {
  const { code, message } = toBridgeError(thrown);
  return { name, status: "error", message: `${code} ${message}` };
}
