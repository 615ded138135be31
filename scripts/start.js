// npm start [-- CLI ARGUMENTS]: installs what is missing, builds, and runs the CLI, which opens the app by default.
import { join } from "node:path";
import { ensureDependencies } from "./setup/dependencies.js";
import { ensureElectron } from "./setup/electron.js";
import { ensureBuild } from "./setup/fresh-build.js";
import { foreground, main, root } from "./setup/shell.js";
import { ensurePackages, missingLibraries } from "./setup/system-packages.js";

await main(() => {
  ensureDependencies();
  ensureBuild();
  // An MCP client waits only seconds for its handshake, so that server fetches Electron once a tool needs it.
  if (process.argv[2] !== "mcp") ensurePackages(missingLibraries(ensureElectron().binary));
  // npm moves to the package's folder, but a path among the arguments is relative to where it was typed.
  const cwd = process.env.npm_lifecycle_event === "start" ? process.env.INIT_CWD : process.cwd();
  return foreground(process.execPath, [join(root, "out", "cli", "index.cjs"), ...process.argv.slice(2)], { cwd });
});
