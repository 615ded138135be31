import { create } from "zustand";
import { useShallow } from "zustand/react/shallow";
import { messageOf } from "../../shared/errors";
import type { PaneInfo } from "../../shared/methods/panes";
import type { TargetInfo } from "../../shared/methods/targets";
import type { Boot, Layout, WindowEvent } from "../../shared/window";
import { call, onEvent, windowCall } from "../bridge";
import { inWindowTerms } from "../kit/advice";
import { attempt, goTo, useShell } from "../shell/shell-store";
import { giveKeyboard } from "./keyboard";
import { mostInView, withHidden, withShown } from "./layout";

interface Panes extends Layout {
  /** The panes that are loaded. */
  live: Record<string, PaneInfo>;
  targets: TargetInfo[];
  /** Why a pane could not be loaded. */
  failures: Record<string, string | undefined>;
  zoom: Record<string, number>;
  /** Panes that keep their place although they are closed, because they are about to come back. */
  held: string[];
  /** The pane whose find bar is open. */
  finding?: string;
  /** False while the window is only a bystander to commands. Until then it loads nothing itself. */
  awake: boolean;
}

export const demo = "demo";
const comfortableWidth = 380;
const sidePanelWidth = 320;

export const usePanes = create<Panes>(() => ({
  open: [],
  visible: [],
  sizes: {},
  recipients: {},
  side: "none",
  live: {},
  targets: [],
  failures: {},
  zoom: {},
  held: [],
  awake: false,
}));
const { getState: panes } = usePanes;

export function labelOf(target: string): string {
  return panes().targets.find(({ name }) => name === target)?.label ?? target;
}

/** A message about a target, which calls it by its label and names no command. */
export function explain(target: string, message: string): string {
  const rest = message.slice(target.length);
  return inWindowTerms(message.startsWith(target) && /^[ :']/.test(rest) ? labelOf(target) + rest : message);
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
  const { open, visible, sizes, recipients, side, focused } = { ...panes(), ...change };
  const layout = {
    open,
    visible,
    sizes,
    recipients,
    side,
    focused: visible.find((name) => name === focused) ?? visible[0],
  };
  usePanes.setState(layout);
  attempt(windowCall("saveLayout", layout));
}

function room(): number {
  const width = document.querySelector("main")?.clientWidth ?? innerWidth - 200;
  return Math.max(1, Math.floor((width - (panes().side === "none" ? 0 : sidePanelWidth)) / comfortableWidth));
}

/** Loads a pane, unless it is loaded, where it was left. */
export async function loadPane(target: string, url?: string): Promise<void> {
  if (panes().live[target] || panes().held.includes(target)) return;
  const setFailure = (failure?: string) => usePanes.setState({ failures: { ...panes().failures, [target]: failure } });
  setFailure();
  try {
    await call("load", { target, url: url ?? (await windowCall("lastUrl", target)) });
  } catch (error) {
    setFailure(messageOf(error));
    throw error;
  }
}

// A failure shows in the pane's place.
export const loadInPlace = (target: string) => void loadPane(target).catch(() => {});

function loadVisible(): void {
  if (panes().awake) panes().visible.forEach(loadInPlace);
}

/** With `beside`, it joins the others even where that makes them narrow. */
export function showPane(target: string, beside = false): void {
  changeLayout({ ...withShown(panes(), target, beside ? mostInView : room()), focused: target });
  goTo("chat");
  loadInPlace(target);
}

export function hidePane(target: string): void {
  changeLayout(withHidden(panes(), target));
  loadVisible();
}

function forget(target: string): void {
  const { [target]: _closed, ...live } = panes().live;
  const { [target]: _chosen, ...recipients } = panes().recipients;
  usePanes.setState({ live });
  if (panes().held.includes(target)) return;
  changeLayout({ open: panes().open.filter((other) => other !== target), recipients });
  hidePane(target);
}

/** Keeps a pane's place, and doesn't load it, while some work closes it. */
export async function holdingPlace(target: string, work: () => Promise<unknown>): Promise<void> {
  usePanes.setState({ held: [...panes().held, target] });
  await work().finally(() => usePanes.setState({ held: panes().held.filter((other) => other !== target) }));
}

export async function closePane(target: string): Promise<void> {
  if (panes().live[target]) await call("close", { target });
  else forget(target);
}

export async function cyclePanes(step: 1 | -1): Promise<void> {
  const { open, visible, focused = "" } = panes();
  const ring = visible.length > 1 ? visible : open;
  const target = ring.at((ring.indexOf(focused) + step) % ring.length);
  if (!target) return;
  changeLayout({ ...withShown(panes(), target, 1), focused: target });
  await loadPane(target);
  giveKeyboard(target);
}

/** Lets a navigation run on. If the site can't be reached, the pane says so itself. */
export function navigate(target: string, navigation: Promise<unknown>): void {
  attempt(
    navigation.catch((error: unknown) => {
      if (panes().live[target]?.state !== "offline") throw error;
    }),
  );
}

export async function zoomPane(target: string, step: -1 | 0 | 1): Promise<void> {
  const factor = await windowCall("zoom", { target, step });
  usePanes.setState({ zoom: { ...panes().zoom, [target]: factor } });
}

export function setSide(side: Layout["side"]): void {
  changeLayout({ side });
  goTo("chat");
}

export function wake(): void {
  if (panes().awake) return;
  usePanes.setState({ awake: true });
  if (panes().side === "welcome" && panes().open.length === 0) changeLayout(withShown(panes(), demo, 1));
  loadVisible();
}

/** A pane that a command opened takes a free place, or that of one that isn't loaded. */
function admit(pane: PaneInfo): void {
  const { live, awake, side, visible } = panes();
  usePanes.setState({ live: { ...live, [pane.name]: pane } });
  if (live[pane.name] || (awake && panes().open.includes(pane.name))) return;
  if (!awake && side === "welcome") changeLayout({ side: "none" });
  const idle = awake ? undefined : visible.findLast((target) => !live[target]);
  changeLayout(withShown(panes(), pane.name, room(), idle ?? ""));
}

async function refreshTargets(): Promise<void> {
  const targets = await call("targets", {});
  usePanes.setState({ targets });
  const gone = panes().open.filter((target) => !panes().live[target] && !targets.some(({ name }) => name === target));
  gone.forEach(forget);
}

function follow(event: WindowEvent): void {
  // The config of a pane that has just opened may have been written by hand a moment ago.
  if (event.type === "pane" && event.pane.label !== labelOf(event.pane.name) && !panes().live[event.pane.name])
    attempt(refreshTargets());
  if (event.type === "pane") admit(event.pane);
  if (event.type === "pane_closed") forget(event.target);
  if (event.type === "targets_changed") attempt(refreshTargets());
  if (event.type === "pane_focused" && panes().visible.includes(event.target)) changeLayout({ focused: event.target });
}

export async function startPanes({ layout, zoom, background, wanted }: Boot): Promise<void> {
  usePanes.setState({ ...layout, focused: layout.focused ?? layout.visible[0], zoom });
  onEvent(follow);
  // A config may have been written by hand in the meantime.
  addEventListener("focus", () => attempt(refreshTargets()));
  useShell.subscribe((now, before) => now.view !== before.view && attempt(refreshTargets()));
  (await call("panes", {})).forEach(admit);
  await refreshTargets();
  if (wanted) showPane(wanted);
  if (!background) wake();
}
