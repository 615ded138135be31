import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { notice, onPath, SetupError, step } from "./shell.js";

// The oldest Python that the client supports. The checkers are pinned, since each release brings new rules.
const packages = ["python=3.11", "ruff=0.16", "mypy=1.20", "pip", "setuptools"];
const prefix = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "ai-cli-bridge", "python");
const finished = join(prefix, `.installed-${packages.join(",")}`);

/** The path of `python3`, `ruff` or `mypy`. They come from conda-forge, or without micromamba from PATH. */
export function pythonTool(name) {
  if (!existsSync(finished) && onPath("micromamba")) {
    notice("Installing Python, ruff and mypy…");
    rmSync(prefix, { recursive: true, force: true });
    mkdirSync(dirname(prefix), { recursive: true });
    const channel = ["-c", "conda-forge", "--override-channels"];
    if (step("micromamba", ["create", "--quiet", "--yes", "-p", prefix, ...channel, ...packages]))
      writeFileSync(finished, "");
  }
  if (existsSync(finished)) return join(prefix, "bin", name);
  if (onPath(name)) return name;
  throw new SetupError(`The Python client's tests and checks need ${name}. Install it, or install micromamba.`);
}
