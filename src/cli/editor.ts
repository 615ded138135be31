import { spawnSync } from "node:child_process";
import { BridgeError } from "../shared/errors";

/** Opens a file in the person's editor and waits for it. Returns false if there is no editor and no terminal for one. */
export function openInEditor(path: string): boolean {
  const windows = process.platform === "win32";
  const usual = process.stdin.isTTY ? (windows ? "notepad" : "vi") : undefined;
  const editor = process.env.VISUAL || process.env.EDITOR || usual;
  if (!editor) return false;
  // The setting is a command line, which may have flags. The path reaches the shell as a variable, so it stays one word.
  const line = `${editor} ${windows ? '"%EDITED_FILE%"' : '"$EDITED_FILE"'}`;
  const { status } = spawnSync(line, { shell: true, stdio: "inherit", env: { ...process.env, EDITED_FILE: path } });
  if (status === 0) return true;
  throw new BridgeError("E014", `The editor "${editor}" failed. Set EDITOR to another, or edit ${path} yourself.`);
}
