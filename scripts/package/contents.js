import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../setup/shell.js";

export const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

/** Copies the built app into a folder, with the two libraries that are not in its bundles. */
export function copyApp(folder, platform, arch) {
  const sqlite = ["package.json", "LICENSE", "lib", `prebuilds/${platform}-${arch}.node`];
  const libraries = ["playwright-core", ...sqlite.map((part) => `better-sqlite3/${part}`)];
  for (const part of ["package.json", "out", "resources", ...libraries.map((part) => `node_modules/${part}`)])
    cpSync(join(root, part), join(folder, part), { recursive: true, dereference: true });
  writeFileSync(join(folder, "BUNDLED"), "This copy of the app comes with an Electron that encrypts cookies.\n");
}

/** Flips the fuses of a package's Electron. RunAsNode stays on, because the CLI and the archive run that way. */
export async function setFuses(electron, options = {}) {
  const { flipFuses, FuseV1Options: fuse, FuseVersion } = await import("@electron/fuses");
  await flipFuses(electron, {
    version: FuseVersion.V1,
    [fuse.RunAsNode]: true,
    [fuse.EnableCookieEncryption]: true,
    [fuse.EnableNodeOptionsEnvironmentVariable]: false,
    [fuse.EnableNodeCliInspectArguments]: false,
    ...options,
  });
}
