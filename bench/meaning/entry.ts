import { Watcher } from "../../src/page/watcher";

export { call } from "../../src/page/index";

const broken = { input_box: [".gone"], send_button: [".gone"], message_blocks: [".gone"], user_blocks: [".gone"] };

export function readEveryBox(): number {
  let area = 0;
  for (const element of document.querySelectorAll("*")) area += element.getBoundingClientRect().width;
  return area;
}

/** Each search starts from a page script that has found nothing yet, and returns what it found. */
export function searches(): Record<string, () => unknown> {
  const watcher = new Watcher({ selectors: broken, message_id: [], heading_shift: 0, fallbacks: true }).catchUp();
  const { fallbacks } = watcher;
  return {
    controls: () => {
      fallbacks.controls.seekComposer();
      return fallbacks.controls.seekSend();
    },
    turns: () => {
      fallbacks.seekTurns();
      return watcher.thread.turns.length;
    },
  };
}
