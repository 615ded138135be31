import { readFileSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, delimiter, join, resolve } from "node:path";
import { z } from "zod";
import type { Env } from "../../../node/paths";
import type { AppConfig } from "../../../shared/config";

export interface LaunchPlan {
  program: string;
  args: string[];
  cwd: string;
  env: Env;
  debugging: "pipe" | "port";
}

interface LaunchContext {
  env: Env;
  isRoot: boolean;
  /** A folder that the app is to keep its data in, in place of its own. */
  profile?: string;
}

const packageRunners = ["npm", "pnpm", "yarn", "bun"];
const nodePrograms = [...packageRunners, "npx", "bunx", "node"];
/** These take Electron's switches only after a `--`. */
const buildTools = /\belectron-(vite|forge)\b/;
/** The variables that the app doesn't inherit. Ours include the vault's password, and Node's would change how it starts. */
const ownVariables = /^(AI_CLI_BRIDGE_.*|ELECTRON_RUN_AS_NODE|NODE_OPTIONS)$/;

const manifestSchema = z.object({ scripts: z.record(z.string(), z.string()).default({}) });

/** The `scripts` of the package in a folder, if there is one. */
export function scriptsIn(folder: string): Record<string, string> | undefined {
  try {
    return manifestSchema.parse(JSON.parse(readFileSync(join(folder, "package.json"), "utf8"))).scripts;
  } catch {
    return undefined;
  }
}

/** How to start an app so that it can be debugged. */
export function planLaunch(
  command: string[],
  app: AppConfig,
  { env: ours, isRoot, profile }: LaunchContext,
): LaunchPlan {
  const cwd = app.cwd ?? homedir();
  const env = { ...Object.fromEntries(Object.entries(ours).filter(([name]) => !ownVariables.test(name))), ...app.env };
  const [program = "", ...args] = command;
  // For `env NAME=VALUE PROGRAM`, it is PROGRAM that decides how the switches are passed.
  const words = nameOf(program) === "env" ? args.filter((word) => !/^(-|\w+=)/.test(word)) : command;
  // Node closes the pipe's two descriptors in the programs that it starts.
  const debugging = app.debugging ?? (runsOnNode(words[0] ?? "", cwd, env) ? "port" : "pipe");
  const switches = [
    debugging === "pipe" ? "--remote-debugging-pipe" : "--remote-debugging-port=0",
    ...(profile ? [`--user-data-dir=${profile}`] : []),
    // Chromium refuses to start as root with its sandbox on.
    ...(isRoot ? ["--no-sandbox"] : []),
  ];
  const missing = Math.max(0, separatorsFor(words, cwd) - args.filter((word) => word === "--").length);
  // electron-vite reads these too, which helps where a script doesn't pass its arguments on.
  const forBuildTools = debugging === "port" && { REMOTE_DEBUGGING_PORT: "0", ...(isRoot && { NO_SANDBOX: "1" }) };
  return {
    program,
    args: [...args, ...Array<string>(missing).fill("--"), ...switches],
    cwd,
    env: { ...forBuildTools, ...env },
    debugging,
  };
}

const nameOf = (program: string) => basename(program).replace(/\.(exe|cmd)$/i, "");

function runsOnNode(program: string, cwd: string, env: Env): boolean {
  if (nodePrograms.includes(nameOf(program)) || /node_modules[\\/]\.bin[\\/]/.test(program)) return true;
  const folders = basename(program) === program ? (env.PATH ?? "").split(delimiter) : [""];
  for (const folder of folders) {
    try {
      return /\.[cm]?js$/.test(realpathSync(resolve(cwd, folder, program)));
    } catch {
      continue;
    }
  }
  return false;
}

/** How many `--` it takes for a switch to reach Electron: one for npm, and one for a build tool unless the script has it. */
function separatorsFor([program = "", ...args]: string[], cwd: string): number {
  const scripts = packageRunners.includes(nameOf(program)) ? scriptsIn(cwd) : undefined;
  const script = args.map((word) => scripts?.[word]).find((line) => line !== undefined);
  const tool = script ?? [program, ...args].map(nameOf).join(" ");
  return Number(nameOf(program) === "npm") + Number(buildTools.test(tool) && !/\s--(\s|$)/.test(script ?? ""));
}
