import { AppWindow, Globe, TriangleAlert, WifiOff } from "lucide-react";
import { lazy } from "react";
import type { PaneInfo } from "../../shared/methods/panes";
import { call } from "../bridge";
import { Button } from "../kit/buttons";
import { Empty, Guard } from "../kit/empty";
import { inWindowTerms } from "../kit/advice";
import { hostOf } from "../kit/wording";
import { editTarget } from "../shell/shell-store";
import { FindBar } from "./find-bar";
import { usePaneDrag } from "./pane-drag";
import { PaneHeader } from "./pane-header";
import { PaneNotice } from "./pane-notice";
import { changeLayout, labelOf, loadInPlace, navigate, usePanes } from "./pane-store";
import { usePaneTasks } from "./pane-tasks";
import { usePaneSlot, useStills } from "./placement";

const Transcript = lazy(() => import("./transcript"));

function NotLoaded({ target }: { target: string }) {
  const failure = usePanes((panes) => panes.failures[target]);
  const awake = usePanes((panes) => panes.awake);
  const waiting = usePaneTasks((tasks) => tasks[target]?.waiting);
  if (waiting) return <Empty icon={Globe} {...waiting} />;
  if (failure) {
    return (
      <Empty icon={TriangleAlert} title={`${labelOf(target)} could not be opened`} text={inWindowTerms(failure)}>
        <Button onClick={() => loadInPlace(target)}>Retry</Button>
        <Button onClick={() => editTarget(target)}>Open its settings</Button>
      </Empty>
    );
  }
  if (awake) return null;
  return (
    <Empty icon={AppWindow} title={`${labelOf(target)} is not loaded yet`}>
      <Button onClick={() => loadInPlace(target)}>Load</Button>
    </Empty>
  );
}

function Broken({ pane: { name: target, state, url, label, detail } }: { pane: PaneInfo }) {
  const retry = <Button onClick={() => navigate(target, call("reload", { target }))}>Retry</Button>;
  const cause = detail ? `\n${detail}` : "";
  return state === "offline" ? (
    <Empty
      icon={WifiOff}
      title={`Can't reach ${hostOf(url) ?? label}`}
      text={`Check your connection, then retry.${cause}`}
    >
      {retry}
    </Empty>
  ) : (
    <Empty icon={TriangleAlert} title={`${label} crashed`} text="It will reload by itself. Nothing is sent again.">
      {retry}
    </Empty>
  );
}

export function Pane({ target, position }: { target: string; position: number }) {
  const pane = usePanes((panes) => panes.live[target]);
  const focused = usePanes((panes) => panes.focused === target);
  const accompanied = usePanes((panes) => panes.visible.length > 1);
  const finding = usePanes((panes) => panes.finding === target);
  const label = usePanes(() => labelOf(target));
  const still = useStills((stills) => stills[target]);
  const dropHere = usePaneDrag(({ over }) => over === position);
  const broken = pane?.state === "offline" || pane?.state === "crashed";
  // The place is kept before the pane exists, so that its page loads at its real size.
  const embedded = pane?.host !== "browser" && !broken;
  const slot = usePaneSlot(target, embedded);
  const focus = () => focused || changeLayout({ focused: target });
  return (
    <section
      className="pane"
      aria-label={label}
      data-focused={focused && accompanied}
      data-drop={dropHere}
      onFocus={focus}
      onClick={focus}
    >
      <PaneHeader target={target} position={position} />
      <PaneNotice target={target} pane={pane} />
      {finding && <FindBar target={target} />}
      <div className="card pane-body">
        <div ref={slot} className="pane-slot">
          {!pane && <NotLoaded target={target} />}
          {pane && broken && <Broken pane={pane} />}
          {pane?.host === "browser" && !broken && (
            <Guard>
              <Transcript target={target} />
            </Guard>
          )}
          {pane && embedded && still && <img src={still} alt="" />}
        </div>
      </div>
    </section>
  );
}
