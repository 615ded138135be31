import { ArrowLeft, Ellipsis, Minus, Plus, RotateCw, SquarePen } from "lucide-react";
import { useState, type FormEvent } from "react";
import { IconButton } from "../../kit/buttons";
import { Menu } from "../../kit/menu";
import { StateDot, stateLabels, Timer } from "../../kit/pane-state";
import { call } from "../../state/bridge";
import { focusPane } from "../../state/keyboard";
import { labelOf, navigate, usePanes, zoomPane } from "../../state/pane-store";
import { usePaneTasks } from "../../state/pane-tasks";
import { reportFailure } from "../../state/status-store";
import { useFocusRequest } from "../../state/use-focus-request";
import { dragHandle } from "./pane-drag";
import { paneMenu } from "./pane-menu";
import { text } from "./text";

function Address({ target, url }: { target: string; url: string | undefined }) {
  const [typed, setTyped] = useState<string>();
  const ref = useFocusRequest<HTMLInputElement>(`address ${target}`);
  const leave = () => {
    setTyped(undefined);
    focusPane(target);
  };
  const go = (event: FormEvent) => {
    event.preventDefault();
    if (typed?.trim()) navigate(target, call("goto", { target, url: typed }));
    leave();
  };
  return (
    <form className="grow" onSubmit={go}>
      <input
        ref={ref}
        className="address"
        aria-label={text.header.address}
        placeholder={text.header.pasteLink}
        disabled={url === undefined}
        value={typed ?? url ?? ""}
        onChange={(event) => setTyped(event.target.value)}
        onFocus={(event) => event.target.select()}
        onBlur={() => setTyped(undefined)}
        onKeyDown={(event) => event.key === "Escape" && leave()}
      />
    </form>
  );
}

function Zoom({ target }: { target: string }) {
  const factor = usePanes((panes) => panes.zoom[target] ?? 1);
  const zoom = (step: -1 | 0 | 1) => () => reportFailure(zoomPane(target, step));
  return (
    <div className="zoom">
      <IconButton icon={Minus} label={text.header.zoomOut} shortcut="zoom_out" onClick={zoom(-1)} />
      <button className="small muted" title={text.header.actualSize} onClick={zoom(0)}>
        {Math.round(factor * 100)}%
      </button>
      <IconButton icon={Plus} label={text.header.zoomIn} shortcut="zoom_in" onClick={zoom(1)} />
    </div>
  );
}

export function PaneHeader({ target, position }: { target: string; position: number }) {
  const panes = usePanes();
  const pane = panes.live[target];
  const hasTask = usePaneTasks((tasks) => tasks[target] !== undefined);
  const state =
    pane?.state ?? (panes.active && !panes.failures[target] && !panes.reserved.includes(target) ? "loading" : "closed");
  const action = (method: "back" | "reload" | "new") => ({
    disabled: !pane,
    onClick: () => navigate(target, call(method, { target })),
  });
  return (
    <header className="pane-header">
      <div
        className="pane-title row"
        title={`${labelOf(target)} · ${stateLabels[state]}`}
        {...dragHandle(target, position)}
      >
        <StateDot state={state} />
        <h2 className="clip">{labelOf(target)}</h2>
        <span className="pane-state small clip" data-state={state}>
          {stateLabels[state]} {pane?.state === "replying" && <Timer since={Date.parse(pane.since)} />}
        </span>
      </div>
      <div className="pane-browse">
        <IconButton icon={ArrowLeft} label={text.header.back} shortcut="back" {...action("back")} />
        <IconButton icon={RotateCw} label={text.header.reload} shortcut="reload" {...action("reload")} />
        <Address target={target} url={pane?.url} />
        {(!pane || pane.host === "embedded") && <Zoom target={target} />}
      </div>
      <div className="pane-tools">
        <IconButton icon={SquarePen} label={text.newChat} {...action("new")} />
        <Menu groups={paneMenu(target, position, hasTask)}>
          <IconButton icon={Ellipsis} label={text.header.more} />
        </Menu>
      </div>
    </header>
  );
}
