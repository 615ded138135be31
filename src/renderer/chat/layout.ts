import type { Layout } from "../../shared/window";

export const mostInView = 4;

/** Puts a pane in view: beside the others while there is `room`, otherwise in the place of `gives`. */
export function withShown(layout: Layout, target: string, room: number, gives = layout.focused): Partial<Layout> {
  const { open, visible } = layout;
  const kept = open.includes(target) ? open : [...open, target];
  if (visible.includes(target)) return { open: kept };
  if (visible.length < Math.min(room, mostInView)) return { open: kept, visible: [...visible, target], sizes: {} };
  if (gives === undefined || !visible.includes(gives)) return { open: kept };
  const share = layout.sizes[gives];
  return {
    open: kept,
    visible: visible.map((other) => (other === gives ? target : other)),
    sizes: share === undefined ? {} : { ...layout.sizes, [target]: share },
  };
}

/** Takes a pane out of view. One from behind steps in if none would be left. */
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
