import { AppWindow, Globe, TriangleAlert, WifiOff } from "lucide-react";
import { lazy } from "react";
import type { PaneInfo } from "../../../shared/methods/panes";
import { Boundary } from "../../kit/boundary";
import { Button } from "../../kit/buttons";
import { Empty } from "../../kit/empty";
import { problemOf } from "../../kit/problem";
import { kitText } from "../../kit/text";
import { hostOf } from "../../kit/wording";
import { call } from "../../state/bridge";
import { appOf, changeLayout, labelOf, loadInPlace, navigate, usePanes } from "../../state/pane-store";
import { usePaneTasks } from "../../state/pane-tasks";
import { usePaneSlot, useSnapshots } from "../../state/placement";
import { editTarget } from "../../state/view-store";
import { FlowOffers } from "../flows/flow-offers";
import { ClosedDesktopApp, DesktopApp } from "./desktop-app";
import { FindBar } from "./find-bar";
import { usePaneDrag } from "./pane-drag";
import { PaneHeader } from "./pane-header";
import { PaneNotice } from "./pane-notice";
import { text } from "./text";

const Transcript = lazy(() => import("./transcript"));

function NotLoaded({ target }: { target: string }) {
  const failure = usePanes((panes) => panes.failures[target]);
  const active = usePanes((panes) => panes.active);
  const isApp = usePanes(() => appOf(target) !== undefined);
  const waiting = usePaneTasks((tasks) => tasks[target]?.waiting);
  if (waiting) return <Empty icon={Globe} {...waiting} />;
  if (failure) {
    return (
      <Empty
        icon={TriangleAlert}
        title={text.pane.notOpened(labelOf(target))}
        text={problemOf(failure, labelOf(target))}
      >
        <Button onClick={() => loadInPlace(target)}>{kitText.retry}</Button>
        <Button onClick={() => editTarget(target)}>{text.pane.openSettings}</Button>
      </Empty>
    );
  }
  if (isApp) return <ClosedDesktopApp target={target} />;
  if (active) return null;
  return (
    <Empty icon={AppWindow} title={text.pane.notLoaded(labelOf(target))}>
      <Button onClick={() => loadInPlace(target)}>{text.pane.load}</Button>
    </Empty>
  );
}

function Broken({ pane: { name: target, state, url, label, detail } }: { pane: PaneInfo }) {
  const retry = <Button onClick={() => navigate(target, call("reload", { target }))}>{kitText.retry}</Button>;
  const cause = detail ? `\n${detail}` : "";
  return state === "offline" ? (
    <Empty icon={WifiOff} title={text.pane.unreachable(hostOf(url) ?? label)} text={text.pane.checkConnection + cause}>
      {retry}
    </Empty>
  ) : (
    <Empty icon={TriangleAlert} title={text.pane.crashed(label)} text={text.pane.willReload}>
      {retry}
    </Empty>
  );
}

export function Pane({ target, position }: { target: string; position: number }) {
  const pane = usePanes((panes) => panes.live[target]);
  const focused = usePanes((panes) => panes.focused === target);
  const hasNeighbours = usePanes((panes) => panes.visible.length > 1);
  const finding = usePanes((panes) => panes.finding === target);
  const label = usePanes(() => labelOf(target));
  const snapshot = useSnapshots((snapshots) => snapshots[target]);
  const dropHere = usePaneDrag(({ over }) => over === position);
  const broken = pane?.state === "offline" || pane?.state === "crashed";
  // The slot is reported before the pane exists, so that the site loads at the size that it will be shown at.
  const embedded = (!pane || pane.host === "embedded") && !broken;
  const slot = usePaneSlot(target, embedded);
  const focus = () => focused || changeLayout({ focused: target });
  return (
    <section
      className="pane"
      aria-label={label}
      data-focused={focused && hasNeighbours}
      data-drop={dropHere}
      onFocus={focus}
      onClick={focus}
    >
      <PaneHeader target={target} position={position} />
      <PaneNotice target={target} pane={pane} />
      <FlowOffers target={target} />
      {finding && <FindBar target={target} />}
      <div className="card pane-body">
        <div ref={slot} className="pane-slot">
          {!pane && <NotLoaded target={target} />}
          {pane && broken && <Broken pane={pane} />}
          {pane?.host === "browser" && !broken && (
            <Boundary>
              <Transcript target={target} />
            </Boundary>
          )}
          {pane?.host === "app" && !broken && <DesktopApp target={target} />}
          {pane && embedded && snapshot && <img src={snapshot} alt="" />}
        </div>
      </div>
    </section>
  );
}
