import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

function findRoot(folder: string): string {
  return existsSync(join(folder, "package.json")) || dirname(folder) === folder ? folder : findRoot(dirname(folder));
}

/** The package's own folder, from the sources and from any bundle in out/. */
export const packageRoot = findRoot(dirname(fileURLToPath(import.meta.url)));

export const resourcePath = (...parts: string[]) => join(packageRoot, "resources", ...parts);
export const builtPath = (...parts: string[]) => join(packageRoot, "out", ...parts);

/** Whether this is a package that holds its own Electron, in which `npm run package` has turned on cookie encryption. */
export const isInstalledBundle = () => existsSync(join(packageRoot, "BUNDLED"));
