// What Electron starts. It turns on V8's code cache first, so that only the first start has to compile the app.
import { existsSync } from "node:fs";
import nodeModule from "node:module";
import { join } from "node:path";
import { builtPath } from "../node/installation";
import { homePaths } from "../node/paths";

// Electron's Node has these, and the Node 20 that the sources are typed for doesn't.
const codeCache = nodeModule as unknown as { enableCompileCache(folder: string): void; flushCompileCache(): void };

const { cache } = homePaths();
// The app makes a new home itself, with the right permissions.
if (existsSync(cache)) {
  codeCache.enableCompileCache(join(cache, "compiled"));
  process.once("exit", () => codeCache.flushCompileCache());
}
const app = builtPath("main", "index.cjs");
nodeModule.createRequire(app)(app);
