import { createHash, randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const root = join(import.meta.dirname, "..", "..", "..");
const bundles = new Map<string, Promise<string>>();

/** A real editor from npm as one ES module. It is built once and kept until its source or the lock file changes. */
export function editorBundle(name: string): Promise<string> {
  const bundle = bundles.get(name) ?? cached(name);
  bundles.set(name, bundle);
  return bundle;
}

async function cached(name: string) {
  const entry = join(import.meta.dirname, "page", "editors", `${name}.js`);
  const hash = createHash("sha256")
    .update(readFileSync(entry))
    .update(readFileSync(join(root, "package-lock.json")));
  const path = join(root, "node_modules", ".cache", "test-site", `${name}-${hash.digest("hex").slice(0, 12)}.js`);
  if (!existsSync(path)) {
    const { build } = await import("vite");
    const built = await build({
      configFile: false,
      logLevel: "error",
      mode: "production",
      define: { "process.env.NODE_ENV": '"production"' },
      resolve: { conditions: ["browser", "production"] },
      build: { write: false, lib: { entry, formats: ["es"] }, rolldownOptions: { output: { codeSplitting: false } } },
    });
    const [{ output }] = [built].flat() as { output: { code: string }[] }[];
    // Other test files may be building the same editor at this moment.
    const draft = `${path}.${randomUUID()}`;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(draft, output[0].code);
    renameSync(draft, path);
  }
  return readFileSync(path, "utf8");
}
