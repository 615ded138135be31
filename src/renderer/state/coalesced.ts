import { reportFailure } from "./status-store";

const pauseMs = 100;

/** Returns a function that runs the work. Any number of calls that come while it runs make it run once more. */
export function coalesced(work: () => Promise<void>): () => void {
  let [running, wanted] = [false, false];
  function run(): void {
    wanted = running;
    if (running) return;
    running = true;
    const rest = () => {
      running = false;
      if (wanted) run();
    };
    reportFailure(work().finally(() => setTimeout(rest, pauseMs)));
  }
  return run;
}
