import { useShallow } from "zustand/react/shallow";
import type { PaneInfo } from "../../shared/methods/panes";
import type { TargetInfo } from "../../shared/methods/targets";
import type { Boot, Layout, WindowEvent } from "../../shared/window";
import { createStore } from "../kit/store";
import { call, onEvent, windowCall } from "./bridge";
import { focusPane } from "./keyboard";
import { maxVisible, withHidden, withShown, withTogether } from "./layout";
import { reportFailure } from "./status-store";
import { goTo, useView } from "./view-store";

interface Panes extends Layout {
  /** The panes that are loaded. */
  live: Record<string, PaneInfo>;
  /** When each pane last became ready, in milliseconds since the epoch. It is kept after the pane closes. */
  readyAt: Record<string, number>;
  targets: TargetInfo[];
  /** The labels of sites that were removed, which their conversations keep. */
  removed: Record<string, string>;
  /** Why a pane could not be loaded. */
  failures: Record<string, unknown>;
  zoom: Record<string, number>;
  /** Panes that keep their place although they are closed, because they are about to come back. */
  reserved: string[];
  /** The pane whose find bar is open. */
  finding?: string;
  /** False when a CLI command started the app and the person has not used the window yet. It loads no pane until then. */
  active: boolean;
}

export const demo = "demo";
const comfortableWidth = 380;
const sidePanelWidth = 320;

const [usePanes, setPanes] = createStore<Panes>({
  open: [],
  visible: [],
  sizes: {},
  recipients: {},
  models: {},
  side: "none",
  live: {},
  readyAt: {},
  targets: [],
  removed: {},
  failures: {},
  zoom: {},
  reserved: [],
  active: false,
});
export { usePanes };
const { getState: panes } = usePanes;

export const appOf = (target: string) => panes().targets.find(({ name }) => name === target)?.app;

export function labelOf(target: string): string {
  const { targets, removed, open } = panes();
  const known = targets.find(({ name }) => name === target);
  const inUse = known?.source === "config" || open.includes(target);
  return (!inUse && Object.hasOwn(removed, target) ? removed[target] : known?.label) ?? target;
}

/** The targets that the person has added or opened, by name. */
export function useSites(): string[] {
  return usePanes(
    useShallow(({ open, targets }) => {
      const configured = targets.filter(({ source }) => source === "config").map(({ name }) => name);
      return [...new Set([...open, ...configured])].sort((a, b) => labelOf(a).localeCompare(labelOf(b)));
    }),
  );
}

/** Changes the layout, keeps the focus on a pane in view, and saves it. */
export function changeLayout(change: Partial<Layout>): void {
  const { open, visible, sizes, recipients, models, side, focused } = { ...panes(), ...change };
  const layout = {
    open,
    visible,
    sizes,
    recipients,
    models,
    side,
    focused: visible.find((name) => name === focused) ?? visible[0],
  };
  setPanes(layout);
  reportFailure(windowCall("saveLayout", layout));
}

/** How many panes fit side by side at a comfortable width. */
function panesThatFit(): number {
  const width = document.querySelector("main")?.clientWidth ?? innerWidth - 200;
  return Math.max(1, Math.floor((width - (panes().side === "none" ? 0 : sidePanelWidth)) / comfortableWidth));
}

/** Loads a pane at `url`, or at the page that it last showed. Does nothing if it is loaded already. */
export async function loadPane(target: string, url?: string): Promise<void> {
  if (panes().live[target] || panes().reserved.includes(target)) return;
  const setFailure = (failure?: unknown) => setPanes({ failures: { ...panes().failures, [target]: failure } });
  setFailure();
  try {
    // A desktop app chooses its own first page.
    await call("load", { target, url: appOf(target) ? undefined : (url ?? (await windowCall("lastUrl", target))) });
  } catch (error) {
    setFailure(error);
    throw error;
  }
}

/** Loads a pane without waiting. A failure is shown where the pane would be. */
export const loadInPlace = (target: string) => void loadPane(target).catch(() => {});

export function loadVisible(): void {
  const { active, visible } = panes();
  // A desktop app is another program, so it starts only when it is asked for.
  if (active) visible.filter((target) => !appOf(target)).forEach(loadInPlace);
}

/** With `beside`, it joins the others even where that makes them narrow. */
export function showPane(target: string, beside = false): void {
  changeLayout({ ...withShown(panes(), target, beside ? maxVisible : panesThatFit()), focused: target });
  goTo("chat");
  loadInPlace(target);
}

/** Brings as many of these panes into view as fit, and has the composer send to exactly these. */
export function showTogether(targets: string[]): void {
  changeLayout(withTogether(panes(), targets, panesThatFit()));
}

export function hidePane(target: string): void {
  changeLayout(withHidden(panes(), target));
  loadVisible();
}

function removePane(target: string): void {
  const { [target]: _closed, ...live } = panes().live;
  const { [target]: _chosen, ...recipients } = panes().recipients;
  setPanes({ live });
  if (panes().reserved.includes(target)) return;
  changeLayout({ open: panes().open.filter((other) => other !== target), recipients });
  hidePane(target);
}

/** Runs work that closes a pane for a while. The pane keeps its place in the layout, and is not loaded again meanwhile. */
export async function withPlaceReserved(target: string, work: () => Promise<unknown>): Promise<void> {
  setPanes({ reserved: [...panes().reserved, target] });
  await work().finally(() => setPanes({ reserved: panes().reserved.filter((other) => other !== target) }));
}

export async function closePane(target: string): Promise<void> {
  if (panes().live[target]) await call("close", { target });
  else removePane(target);
}

export async function cyclePanes(step: 1 | -1): Promise<void> {
  const { open, visible, focused = "" } = panes();
  const cycle = visible.length > 1 ? visible : open;
  const target = cycle.at((cycle.indexOf(focused) + step) % cycle.length);
  if (!target) return;
  changeLayout({ ...withShown(panes(), target, 1), focused: target });
  await loadPane(target);
  focusPane(target);
}

/** Shows a failed navigation in the status bar, unless the pane is offline and shows the failure itself. */
export function navigate(target: string, navigation: Promise<unknown>): void {
  reportFailure(
    navigation.catch((error: unknown) => {
      if (panes().live[target]?.state !== "offline") throw error;
    }),
  );
}

export async function zoomPane(target: string, step: -1 | 0 | 1): Promise<void> {
  const factor = await windowCall("zoom", { target, step });
  setPanes({ zoom: { ...panes().zoom, [target]: factor } });
}

export const openFindBar = (target: string) => setPanes({ finding: target });
export const closeFindBar = () => setPanes({ finding: undefined });

export function setSide(side: Layout["side"]): void {
  changeLayout({ side });
  goTo("chat");
}

/** The person has started to use the window, so the panes in view are loaded. */
export function activate(): void {
  if (panes().active) return;
  setPanes({ active: true });
  if (panes().side === "welcome" && panes().open.length === 0) changeLayout(withShown(panes(), demo, 1));
  loadVisible();
}

/** Records a pane's state. One that a CLI command has just opened gets a free place, or that of a pane not yet loaded. */
function updatePane(pane: PaneInfo): void {
  const { live, active, side, visible } = panes();
  setPanes({ live: { ...live, [pane.name]: pane } });
  if (pane.state === "ready") setPanes({ readyAt: { ...panes().readyAt, [pane.name]: Date.parse(pane.since) } });
  // A desktop app's text field need not be a chat's, so it gets the composer's prompts only once it has been chosen.
  if (pane.host === "app" && !(pane.name in panes().recipients))
    changeLayout({ recipients: { ...panes().recipients, [pane.name]: false } });
  if (live[pane.name] || (active && panes().open.includes(pane.name))) return;
  if (!active && side === "welcome") changeLayout({ side: "none" });
  const unloaded = active ? undefined : visible.findLast((target) => !live[target]);
  changeLayout(withShown(panes(), pane.name, panesThatFit(), unloaded ?? ""));
}

async function refreshTargets(): Promise<void> {
  const [targets, removed] = await Promise.all([call("targets", {}), windowCall("removedSites")]);
  setPanes({ targets, removed });
  const gone = panes().open.filter((target) => !panes().live[target] && !targets.some(({ name }) => name === target));
  gone.forEach(removePane);
}

function onPaneEvent(event: WindowEvent): void {
  // The config of a pane that has just opened may have been written by hand a moment ago.
  if (event.type === "pane" && event.pane.label !== labelOf(event.pane.name) && !panes().live[event.pane.name])
    reportFailure(refreshTargets());
  if (event.type === "pane") updatePane(event.pane);
  if (event.type === "pane_closed") removePane(event.target);
  if (event.type === "targets_changed") reportFailure(refreshTargets());
  if (event.type === "pane_focused" && panes().visible.includes(event.target)) changeLayout({ focused: event.target });
}

export async function startPanes({ layout, zoom, background, wanted }: Boot): Promise<void> {
  setPanes({ ...layout, focused: layout.focused ?? layout.visible[0], zoom });
  onEvent(onPaneEvent);
  // A config may have been written by hand in the meantime.
  addEventListener("focus", () => reportFailure(refreshTargets()));
  useView.subscribe((now, before) => now.view !== before.view && reportFailure(refreshTargets()));
  (await call("panes", {})).forEach(updatePane);
  await refreshTargets();
  if (wanted) showPane(wanted);
  if (!background) activate();
}
