import type { WebContents } from "electron";
import { Emitter } from "../../../node/emitter";
import type { PageMove } from "../host";

const aborted = -3;

/** Where a view's main frame goes, as the browser process sees it. This needs nothing attached to the page. */
export function watchMoves(contents: WebContents): Emitter<PageMove> {
  const moved = new Emitter<PageMove>();
  let underWay = false;
  const tell = (move: PageMove) => {
    underWay = move.stage === "heading";
    moved.emit(move);
  };
  const heading = ({
    url,
    isMainFrame,
    isSameDocument,
  }: {
    url: string;
    isMainFrame: boolean;
    isSameDocument: boolean;
  }) => isMainFrame && !isSameDocument && tell({ stage: "heading", url });
  contents.on("did-start-navigation", heading);
  contents.on("did-redirect-navigation", heading);
  contents.on("did-navigate", (_, url, status) => tell({ stage: "arrived", url, status }));
  contents.on("did-navigate-in-page", (_, url, isMainFrame) => isMainFrame && tell({ stage: "arrived", url }));
  contents.on("did-fail-load", (_, code, _words, url, isMainFrame) => {
    if (isMainFrame && code !== aborted) tell({ stage: "failed", url });
  });
  // A download or an empty response ends a navigation, and leaves the page where it was.
  contents.on("did-stop-loading", () => underWay && tell({ stage: "arrived", url: contents.getURL() }));
  return moved;
}
