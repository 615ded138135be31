import { useLayoutEffect, useState, type RefObject } from "react";

const narrowestPane = 200;

/** Whether this many panes would be too narrow to use in the element. */
export function useTooNarrow(stage: RefObject<HTMLElement | null>, panes: number): boolean {
  const [room, setRoom] = useState(Infinity);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      if (entry) setRoom(Math.floor(entry.contentRect.width / narrowestPane));
    });
    if (stage.current) observer.observe(stage.current);
    return () => observer.disconnect();
  }, [stage]);
  return panes > room;
}
