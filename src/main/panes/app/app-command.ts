import { readdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgsStringToArgv } from "string-argv";
import type { AppConfig } from "../../../shared/config";
import { BridgeError } from "../../../shared/errors";
import { scriptsIn } from "./launch-plan";

const withHome = (word: string) => word.replace(/^~(?=$|[\\/])/, homedir);

/** What `add --app` was given, as a config: a program, a command line, a macOS bundle or a project's folder. */
export function appFrom(given: string, cwd: string): Pick<AppConfig, "command" | "cwd" | "env"> {
  const path = resolve(cwd, withHome(given));
  const found = statOf(path);
  if (found?.isDirectory()) return appInFolder(path);
  if (found) return { command: [path], cwd };

  const words = parseArgsStringToArgv(given).map(withHome);
  const operator = words.find((word) => /^(&&?|\|\|?|;|\d?>>?|<)$/.test(word));
  const start = words.findIndex((word) => !/^\w+=/.test(word));
  if (operator || start < 0) {
    const fault = operator ? `has "${operator}", but no shell runs it` : "names no program";
    throw new BridgeError("E014", `The command ${fault}. Give one program and its arguments, or a script.`);
  }
  const variables = words.slice(0, start).map((word) => word.split(/=(.*)/s, 2) as [string, string]);
  return { command: words.slice(start), cwd, ...(start > 0 && { env: Object.fromEntries(variables) }) };
}

function statOf(path: string) {
  try {
    return statSync(path);
  } catch {
    // A command line is seldom a path, and may be too long for one.
    return undefined;
  }
}

function appInFolder(folder: string): Pick<AppConfig, "command" | "cwd"> {
  const programs = join(folder, "Contents", "MacOS");
  const [program] = statOf(programs) ? readdirSync(programs) : [];
  if (program) return { command: [join(programs, program)] };
  const scripts = scriptsIn(folder);
  if (!scripts)
    throw new BridgeError("E014", `${folder} is a folder with no valid package.json. Give the app's program instead.`);
  const script = ["dev", "start"].find((name) => /\belectron/.test(scripts[name] ?? ""));
  if (script) return { command: ["npm", "run", script], cwd: folder };
  const usesVite = readdirSync(folder).some((name) => name.startsWith("electron.vite.config."));
  const [tool, argument] = usesVite ? ["electron-vite", "dev"] : ["electron", "."];
  return { command: [join(folder, "node_modules", ".bin", tool), argument], cwd: folder };
}
