import type { Layout } from "../../shared/window";

export const maxVisible = 4;

/** Puts a pane in view: beside the others while there is `room`, otherwise in the place of `replaced`. */
export function withShown(layout: Layout, target: string, room: number, replaced = layout.focused): Partial<Layout> {
  const { open, visible } = layout;
  const kept = open.includes(target) ? open : [...open, target];
  if (visible.includes(target)) return { open: kept };
  if (visible.length < Math.min(room, maxVisible)) return { open: kept, visible: [...visible, target], sizes: {} };
  if (replaced === undefined || !visible.includes(replaced)) return { open: kept };
  const share = layout.sizes[replaced];
  return {
    open: kept,
    visible: visible.map((other) => (other === replaced ? target : other)),
    sizes: share === undefined ? {} : { ...layout.sizes, [target]: share },
  };
}

/** Ticks exactly these panes, and puts them in view ahead of the others as far as there is `room`. */
export function withTogether(layout: Layout, targets: string[], room: number): Partial<Layout> {
  const open = [...new Set([...layout.open, ...targets])];
  const places = Math.min(maxVisible, Math.max(room, layout.visible.length));
  const allInView = targets.every((target) => layout.visible.includes(target));
  const visible = allInView ? layout.visible : [...new Set([...targets, ...layout.visible])].slice(0, places);
  const overruled = open.filter((target) => targets.includes(target) !== visible.includes(target));
  const recipients = Object.fromEntries(overruled.map((target) => [target, targets.includes(target)]));
  return { open, visible, recipients, ...(!allInView && { sizes: {} }) };
}

/** Takes a pane out of view. If it was the only one, the last hidden pane is shown instead. */
export function withHidden(layout: Layout, target: string): Partial<Layout> {
  if (!layout.visible.includes(target)) return {};
  const others = layout.visible.filter((other) => other !== target);
  const visible = others.length > 0 ? others : layout.open.filter((other) => other !== target).slice(-1);
  return { visible, sizes: {} };
}

export function withMoved({ visible }: Layout, target: string, position: number): Partial<Layout> {
  if (!visible.includes(target)) return {};
  return { visible: visible.filter((other) => other !== target).toSpliced(position, 0, target) };
}
