const tickMs = 100;

/** Whether a frame is drawn within about `ms`. Time counts in timer ticks, so a page that is busy isn't blamed. */
export function paintsWithin(ms: number): Promise<boolean> {
  return new Promise((resolve) => {
    let left = ms;
    const timer = setInterval(() => (left -= tickMs) > 0 || settle(false), tickMs);
    const settle = (painted: boolean) => {
      clearInterval(timer);
      resolve(painted);
    };
    requestAnimationFrame(() => settle(true));
  });
}
