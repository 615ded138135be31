import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { notice, onPath, SetupError, step } from "./shell.js";

const output = (command, ...args) => spawnSync(command, args, { encoding: "utf8" }).stdout ?? "";
const isDebian = () => existsSync("/etc/os-release") && /^ID=debian$/m.test(readFileSync("/etc/os-release", "utf8"));

/** The packages that Electron needs, if any of its libraries is missing. */
export function missingLibraries(binary) {
  if (process.platform !== "linux" || !output("ldd", binary).includes("not found")) return [];
  return ["libgtk-3-0", "libnss3", "libasound2", "libgbm1", "fonts-dejavu-core"];
}

/** The packages of the programs that are not on PATH, from `{ program: package }`. */
export function missingPrograms(packages) {
  if (process.platform !== "linux") return [];
  return Object.entries(packages).flatMap(([program, name]) => (onPath(program) ? [] : [name]));
}

/** Chromium, unless there is a browser for the `browser` host. Ubuntu's is a snap, which apt can't always install. */
export function missingBrowser() {
  const present = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"].some(onPath);
  return present || !isDebian() ? [] : ["chromium"];
}

// Debian 13 and Ubuntu 24.04 renamed some libraries.
const currentName = (name) => (output("apt-cache", "show", `${name}t64`).includes("Package:") ? `${name}t64` : name);

/** Installs as root on Debian or Ubuntu. Anywhere else it says what to run, and stops if any `required` is missing. */
export function ensurePackages(required, optional = []) {
  const names = [...required, ...optional];
  if (names.length === 0) return;

  if (onPath("apt-get") && process.getuid?.() === 0) {
    notice(`Installing ${names.join(", ")}…`);
    const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
    const apt = (...args) =>
      step("apt-get", ["-qq", "-o", "DPkg::Lock::Timeout=120", ...args], { env, stdio: ["ignore", "ignore", 2] });
    // One unreachable source fails the update, though the others may hold all that is needed.
    apt("update");
    if (apt("install", "-y", "--no-install-recommends", ...names.map(currentName))) return;
  }

  const remedy = onPath("apt-get")
    ? `Run:\n  sudo apt-get update && sudo apt-get install -y ${names.map(currentName).join(" ")}`
    : `Install your system's equivalents of these Debian packages: ${names.join(" ")}`;
  if (required.length > 0) throw new SetupError(`System packages are missing. ${remedy}`);
  notice(`Some tests need system packages that are missing. ${remedy}`);
}
