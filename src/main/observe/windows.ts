import { abortable, eventually } from "../../node/deadline";
import { BridgeError } from "../../shared/errors";
import type { AppWindow } from "../../shared/methods/apps";
import type { DesktopApp } from "../panes/host";
import type { Chat } from "../sessions/chat";
import { withoutPassword } from "./documents";

function appOf({ page, name }: Chat): DesktopApp {
  const { app } = page.pane.page;
  if (app) return app;
  throw new BridgeError("E014", `${name} is a site, and only a desktop app has windows. Choose one with -t.`);
}

export async function windowsOf(chat: Chat, signal: AbortSignal): Promise<AppWindow[]> {
  const windows = await abortable(appOf(chat).windows(), signal);
  return windows.map((window) => ({
    ...window,
    url: withoutPassword(window.url),
    title: withoutPassword(window.title),
  }));
}

/** An id or a whole title decides; failing that, any title or address that contains the text. */
function matching(windows: AppWindow[], wanted: string): AppWindow[] {
  const text = wanted.toLowerCase();
  if (/^\d+$/.test(text)) return windows.filter(({ id }) => id === Number(text));
  const titled = windows.filter(({ title }) => title.toLowerCase() === text);
  return titled.length > 0
    ? titled
    : windows.filter(({ title, url }) => `${title}\n${url}`.toLowerCase().includes(text));
}

/** Moves the pane to another window, waiting up to `ms` for that to open. The caller holds the pane. */
export async function switchWindow(chat: Chat, wanted: string, ms: number, signal: AbortSignal) {
  const { page, name } = chat;
  if (chat.replying)
    throw new BridgeError("E002", `${name} is replying in its present window. Wait for that to end, then retry.`);
  let windows: AppWindow[] = [];
  await eventually(ms, signal, async () => matching((windows = await windowsOf(chat, signal)), wanted).length > 0);
  const [window, rival] = matching(windows, wanted);
  if (window?.current && !rival) return;
  const { loadedAt } = page;
  if (!window || rival || !(await abortable(appOf(chat).switchTo(window.id), signal))) {
    const list = windows.map(({ id, title, url }) => `\n  ${id} ${JSON.stringify(title)} ${url}`).join("");
    const problem = rival ? `Several of ${name}'s windows match` : `None of ${name}'s windows matches`;
    throw new BridgeError("E004", `${problem} "${wanted}". Give one of these ids:${list}`, { windows });
  }
  const arrived = () => page.loadedAt !== loadedAt && page.signals.parsed;
  if (!(await eventually(page.config.timeouts.page_load * 1000, signal, arrived)))
    throw new BridgeError("load_timeout", `${name}'s window ${window.id} doesn't answer. Look at it, then retry.`);
}
