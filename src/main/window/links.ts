import { shell, type BrowserWindow, type WebContents } from "electron";
import type { TargetConfig } from "../../shared/config";
import { addContextMenu } from "./context-menu";
import { belongsToSite } from "../targets/site-hosts";
import { looksLikeSignIn, webUrl } from "./link-rules";
import { text } from "./text";

export interface LinkContext {
  window: BrowserWindow;
  config: () => TargetConfig | undefined;
  /** The pane shows a chat, as opposed to a sign-in or a page on the way to one. */
  inChat: () => boolean;
}

const maxPopUps = 4;
const clickCountsForMs = 1000;

export async function openOutside(address: string): Promise<void> {
  const url = webUrl(address);
  if (url) await shell.openExternal(url.href);
}

/** Opens links to other sites in the system browser. A sign-in pop-up keeps the pane's profile and its `window.opener`. */
export function routeLinks(pane: WebContents, { window, config, inChat }: LinkContext): void {
  const popUps = new Set<BrowserWindow>();
  let clickedAt = 0;
  let leftAt = 0;

  const isOutside = (url: URL) => {
    const site = config();
    return site !== undefined && inChat() && !belongsToSite(url, site) && !looksLikeSignIn(url, site);
  };
  const leave = (url: URL) => {
    // A page that opens links in a loop must not flood the person's browser.
    if (Date.now() - leftAt > clickCountsForMs / 4) openOutside(url.href).catch(() => {});
    leftAt = Date.now();
  };

  function handlePopUps(opener: WebContents): void {
    opener.setWindowOpenHandler(({ url: address, disposition }) => {
      const url = webUrl(address);
      if (url && disposition !== "new-window" && isOutside(url)) {
        leave(url);
        return { action: "deny" };
      }
      if (popUps.size >= maxPopUps || !(url || /^(about:blank|blob:)/.test(address))) return { action: "deny" };
      return {
        action: "allow",
        overrideBrowserWindowOptions: {
          parent: window,
          // A page's feature string must not make a window that hides, or that passes for something else.
          show: true,
          frame: true,
          transparent: false,
          alwaysOnTop: false,
          fullscreen: false,
          kiosk: false,
          closable: true,
          minWidth: 360,
          minHeight: 360,
          webPreferences: { sandbox: true, contextIsolation: true, nodeIntegration: false, spellcheck: false },
        },
      };
    });
    opener.on("did-create-window", (popUp) => {
      const contents = popUp.webContents;
      popUps.add(popUp);
      popUp.on("closed", () => popUps.delete(popUp));
      popUp.removeMenu();
      // With no address bar, the title is what tells the person who is asking for their password.
      popUp.on("page-title-updated", (event) => event.preventDefault());
      contents.on("did-navigate", (_, address) => popUp.setTitle(webUrl(address)?.origin ?? text.popUp));
      contents.on("will-navigate", (event) => {
        if (!webUrl(event.url)) event.preventDefault();
      });
      addContextMenu(contents, openOutside);
      handlePopUps(contents);
    });
  }

  handlePopUps(pane);
  pane.on("input-event", (_, { type }) => {
    if (type === "mouseUp" || type === "rawKeyDown" || type === "keyDown") clickedAt = Date.now();
  });
  pane.on("will-navigate", (event) => {
    const url = webUrl(event.url);
    // A navigation with no click before it, such as the redirect of an expired session, stays in the pane.
    if (!url || Date.now() - clickedAt > clickCountsForMs || !isOutside(url)) return;
    event.preventDefault();
    leave(url);
  });
  pane.once("destroyed", () => popUps.forEach((popUp) => popUp.destroy()));
}
