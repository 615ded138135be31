import { PageModel } from "../../src/page/watch/page-model";

export { call } from "../../src/page/index";

const broken = { input_box: [".gone"], send_button: [".gone"], message_blocks: [".gone"], user_blocks: [".gone"] };

export function readEveryBox(): number {
  let area = 0;
  for (const element of document.querySelectorAll("*")) area += element.getBoundingClientRect().width;
  return area;
}

/** Each search starts from a page script that has found nothing yet, and returns what it found. */
export function searches(): Record<string, () => unknown> {
  const config = { selectors: broken, message_id: [], heading_shift: 0, fallbacks: true };
  const { detector, thread } = new PageModel(config, () => {}).refresh();
  return {
    controls: () => {
      detector.detectComposer();
      return detector.detectSend();
    },
    turns: () => {
      detector.detectTurns();
      return thread.turns.length;
    },
  };
}
