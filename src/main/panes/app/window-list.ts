import type { Protocol } from "devtools-protocol";
import { abortable } from "../../../node/deadline";
import type { CdpConnection } from "./cdp-connection";
import { appTimings } from "./timings";

export interface ListedWindow {
  /** Counts from 1 in the order in which the windows were first seen, and is never used again. */
  id: number;
  targetId: string;
  title: string;
  url: string;
}

/** A window that is still blank has not loaded its page yet, and DevTools is not the app's own. */
const showsPage = ({ type, url }: Protocol.Target.TargetInfo) =>
  (type === "page" || type === "webview") && !/^($|about:|devtools:|chrome-extension:)/.test(url);

/** An app's windows, with the views and webviews in them, each of which has a page of its own. */
export class WindowList {
  private readonly ids = new Map<string, number>();

  constructor(private readonly connection: CdpConnection) {}

  async all(): Promise<ListedWindow[]> {
    const { targetInfos } = await this.connection.root.send("Target.getTargets", {});
    const windows = targetInfos.filter(showsPage).map(({ targetId, title, url }) => {
      const id = this.ids.get(targetId) ?? this.ids.size + 1;
      this.ids.set(targetId, id);
      return { id, targetId, title, url };
    });
    return windows.sort((a, b) => a.id - b.id);
  }

  /** The largest visible window whose address matches. Many apps keep hidden ones for work in the background. */
  async main(pattern: string | undefined, except?: string): Promise<ListedWindow | undefined> {
    const fitting = (await this.all()).filter(
      ({ url, targetId }) => targetId !== except && new RegExp(pattern ?? "").test(url),
    );
    if (fitting.length < 2) return fitting[0];
    const areas = await Promise.all(fitting.map(({ targetId }) => this.visibleArea(targetId).catch(() => 0)));
    return fitting[areas.indexOf(Math.max(...areas))];
  }

  private async visibleArea(targetId: string): Promise<number> {
    const { root } = this.connection;
    const { sessionId } = await root.send("Target.attachToTarget", { targetId, flatten: true });
    try {
      // A hidden window keeps a little of its size, so that the largest wins where all are minimised.
      const expression = `innerWidth * innerHeight * (document.hidden ? 1e-6 : 1)`;
      const measuring = this.connection.session(() => sessionId).send("Runtime.evaluate", { expression });
      return Number((await abortable(measuring, AbortSignal.timeout(appTimings.measures))).result.value) || 0;
    } finally {
      root.send("Target.detachFromTarget", { sessionId }).catch(() => {});
    }
  }
}
