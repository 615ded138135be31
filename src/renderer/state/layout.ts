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
