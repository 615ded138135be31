import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { plainNode, type Bridge } from "./bridge";
import { until } from "./until";

let count = 0;

/** Runs the built CLI in a tmux of its own, 80 columns wide. When it ends, the screen shows `[exit CODE]`. */
export function inTerminal(bridge: Bridge, args: string[], env: Record<string, string> = {}) {
  const socket = join(bridge.dir, `tmux-${++count}`);
  const options = { cwd: bridge.dir, env: { ...bridge.env, TMUX: undefined, ...env }, encoding: "utf8" } as const;
  const tmux = (...words: string[]) => execFileSync("tmux", ["-u", "-f", "/dev/null", "-S", socket, ...words], options);
  const script = 'trap : INT; "$@"; echo "[exit $?]"; exec cat';
  tmux("new-session", "-d", "-x", "80", "-y", "24", "sh", "-c", script, "sh", plainNode, bridge.cli, ...args);
  onTestFinished(() => void tmux("kill-server"));

  /** The screen and all that has scrolled off it. With `-e`, its styles too. */
  const screen = (...flags: string[]) => tmux("capture-pane", "-p", "-S", "-", ...flags).trimEnd();
  const shows = (wanted: string | RegExp) =>
    until(() => (typeof wanted === "string" ? screen().includes(wanted) : wanted.test(screen())), `${wanted}`).catch(
      (error) => Promise.reject(new Error(`${error.message} on this screen:\n${screen()}`)),
    );
  const press = (...keys: string[]) => void tmux("send-keys", ...keys);
  const type = (text: string) => press("-l", "--", text);
  return {
    screen,
    shows,
    press,
    type,
    enter: (text: string) => type(`${text}\r`),
    paste: (text: string) => void tmux("set-buffer", "--", text, ";", "paste-buffer", "-p"),
  };
}
