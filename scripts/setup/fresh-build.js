import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { notice, root, SetupError, step } from "./shell.js";

const stamp = join(root, "out", ".sources");
const settings = ["package.json", "package-lock.json", "electron.vite.config.ts", "scripts/build.js"];

// Names are part of it, so that a deleted or renamed file counts as a change.
function fingerprint() {
  const sources = readdirSync(join(root, "src"), { recursive: true }).map((file) => join("src", file));
  const hash = createHash("sha256");
  for (const file of [...settings, ...sources.sort((a, b) => a.localeCompare(b))]) {
    const stats = statSync(join(root, file));
    if (stats.isFile() && !file.endsWith(".tsbuildinfo")) hash.update(`${file} ${stats.size} ${stats.mtimeMs}\n`);
  }
  return hash.digest("hex");
}

/** Builds, unless out/ was made from the sources as they are now. */
export function ensureBuild() {
  const current = fingerprint();
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === current) return;
  notice("Building…");
  if (!step(process.execPath, ["scripts/build.js"])) throw new SetupError("The build failed; its errors are above.");
  writeFileSync(stamp, current);
}
