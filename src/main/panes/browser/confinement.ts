import { readFileSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, relative } from "node:path";
import { BridgeError } from "../../../shared/errors";

const largestLauncher = 64 * 1024;

/** Ubuntu's `chromium-browser` is a script that starts a snap, and a Flatpak's command is a script too. */
function confinementOf(program: string): { kind: "snap" } | { kind: "flatpak"; id: string } | undefined {
  const real = realpathSync(program);
  const script = statSync(real).size < largestLauncher ? readFileSync(real, "utf8") : "";
  if (basename(real) === "snap" || /^\s*exec\s+"?\/snap\/bin\//m.test(script)) return { kind: "snap" };
  const id = /\bflatpak"? run\b.*?\s(\w+(?:\.[\w-]+){2,})/.exec(script)?.[1];
  return id ? { kind: "flatpak", id } : undefined;
}

/** Says why this browser may have been unable to use the profile, if it is a snap or a Flatpak. */
export function confinementError(program: string, folder: string): BridgeError | undefined {
  const confinement = confinementOf(program);
  if (!confinement) return undefined;
  const otherwise = "install a browser that is not confined and name it in AI_CLI_BRIDGE_BROWSER";
  return new BridgeError(
    "E003",
    confinement.kind === "snap"
      ? `${program} is a snap, which can't use ${folder}: a snap may write only to folders in your home that aren't hidden. Move the app's folder to one of those and set AI_CLI_BRIDGE_HOME, or ${otherwise}. Then run \`ai-cli-bridge quit\` and retry.`
      : `${program} is a Flatpak, which could not use ${folder}. Run \`flatpak override --user --filesystem="${folder}" ${confinement.id}\` and retry, or ${otherwise}.`,
  );
}

/** Refuses a snap that is sure to be denied the folder. What a Flatpak may use shows only once it has run. */
export function requireAccess(program: string, folder: string, home = homedir()): void {
  if (confinementOf(program)?.kind !== "snap") return;
  const removable = /^\/(run\/)?(media|mnt)\//.test(folder);
  if (relative(home, folder).startsWith(".") && !removable) throw confinementError(program, folder);
}
