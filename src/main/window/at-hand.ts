import { app, globalShortcut, Menu, nativeImage, Tray } from "electron";
import { resourcePath } from "../../node/installation";
import { quickAskKeys, type AtHand, type AtHandStatus } from "../../shared/window";
import { commandLabels } from "../../shared/window-commands";
import { text } from "./text";

interface Actions {
  show: () => void;
  quickAsk: () => void;
  jobs: () => void;
  quit: () => void;
}

const iconSize = process.platform === "darwin" ? 18 : 32;

/** The tray icon and the global shortcut, by which the app can be reached while its window is closed or covered. */
export class TrayAndShortcut {
  private tray?: Tray;
  private quickAsk: AtHand["quickAsk"];
  private refused = false;

  constructor(
    private readonly actions: Actions,
    private readonly canHide: boolean,
  ) {}

  get status(): AtHandStatus {
    const { canHide, quickAsk, refused } = this;
    return { tray: this.tray !== undefined, quickAsk, canHide, refused, choices: quickAskKeys };
  }

  apply({ tray, quickAsk }: AtHand): void {
    if (tray && this.canHide) this.tray ??= this.createTray();
    else {
      this.tray?.destroy();
      this.tray = undefined;
    }
    if (this.quickAsk) globalShortcut.unregister(this.quickAsk);
    this.quickAsk = quickAsk;
    this.refused = quickAsk !== undefined && !globalShortcut.register(quickAsk, this.actions.quickAsk);
  }

  private createTray(): Tray {
    const { show, quickAsk, jobs, quit } = this.actions;
    const tray = new Tray(nativeImage.createFromPath(resourcePath("icons", "icon.png")).resize({ width: iconSize }));
    tray.setToolTip(app.name);
    tray.setContextMenu(
      Menu.buildFromTemplate([
        { label: text.showWindow, click: show },
        { label: commandLabels.quick_ask, click: quickAsk },
        { label: commandLabels.jobs, click: jobs },
        { type: "separator" },
        { label: commandLabels.quit, click: quit },
      ]),
    );
    return tray.on("click", show);
  }
}
