import { execFile } from "node:child_process";

interface System {
  signal: (pid: number, signal: NodeJS.Signals) => void;
  run: (program: string, args: string[]) => void;
}

const thisSystem: System = {
  signal: (pid, signal) => process.kill(pid, signal),
  run: (program, args) => execFile(program, args, { windowsHide: true }, () => {}),
};

/**
 * Asks a browser to quit, which is when it writes its cookies. Chromium takes SIGINT as Quit. On Windows any signal
 * kills a process at once, so `taskkill` closes its windows instead.
 */
export function askToQuit(pid: number, platform = process.platform, system = thisSystem): void {
  if (platform === "win32") system.run("taskkill", ["/PID", String(pid)]);
  else system.signal(pid, "SIGINT");
}

/** What the person has to do to end a browser. On macOS it goes on running after its last window has closed. */
export function howToQuit(platform = process.platform): string {
  return platform === "darwin" ? "quit that browser with Cmd-Q" : "close that browser";
}
