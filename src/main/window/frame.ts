import { BrowserWindow, nativeTheme, screen, type Session } from "electron";
import { builtPath, resourcePath } from "../../node/installation";
import { locale } from "../../shared/text/locale";
import type { Rectangle } from "../../shared/window";
import type { WindowState } from "./window-state";

const titleBarRoom = 40;

function startingBounds(saved: Rectangle | undefined): Partial<Rectangle> {
  const { workArea: area } = saved ? screen.getDisplayMatching(saved) : screen.getPrimaryDisplay();
  const width = Math.min(saved?.width ?? 1440, area.width);
  const height = Math.min(saved?.height ?? 900, area.height - (saved ? 0 : titleBarRoom));
  if (!saved) return { width, height };
  // The screen that it was on may be gone.
  const x = Math.min(Math.max(saved.x, area.x), area.x + area.width - width);
  const y = Math.min(Math.max(saved.y, area.y), area.y + area.height - height);
  return { x, y, width, height };
}

/** Creates the main window with the bounds and the theme that were saved. */
export function createFrame(state: WindowState, session: Session): BrowserWindow {
  nativeTheme.themeSource = state.current.theme;
  const background = () => (nativeTheme.shouldUseDarkColors ? "#111214" : "#f3f3f5");
  const window = new BrowserWindow({
    ...startingBounds(state.current.bounds),
    minWidth: 720,
    minHeight: 480,
    show: false,
    // The system's menu bar ignores our theme. Alt shows it, and the sidebar has a button for it.
    autoHideMenuBar: true,
    title: "AI-CLI-Bridge",
    icon: resourcePath("icons", "icon.png"),
    backgroundColor: background(),
    webPreferences: {
      session,
      preload: builtPath("preload", "control.cjs"),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
      focusOnNavigation: false,
      // A `dns-prefetch` link in an artifact preview would reach the network, and no response header prevents that.
      additionalArguments: ["--blink-settings=dnsPrefetchingEnabled=false", `--window-locale=${locale()}`],
    },
  });
  const repaint = () => window.setBackgroundColor(background());
  nativeTheme.on("updated", repaint);
  const remember = () => state.update({ bounds: window.getNormalBounds(), maximized: window.isMaximized() });
  return window
    .on("resize", remember)
    .on("move", remember)
    .on("closed", () => nativeTheme.off("updated", repaint));
}
