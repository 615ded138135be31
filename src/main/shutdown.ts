import { app } from "electron";
import { logError } from "./targets/error-log";

const graceMs = 5000;

/** Returns the function that ends the app: in good order, or by force if that takes over five seconds. */
export function prepareShutdown(steps: { graceful: () => Promise<void>; always: () => void }): () => void {
  let begun = false;
  const exit = () => {
    steps.always();
    app.exit(0);
  };
  // `app.exit` waits for worker threads, and one that is stuck on the disk would keep the home locked for ever.
  const force = () => {
    try {
      steps.always();
    } finally {
      process.kill(process.pid, "SIGKILL");
    }
  };
  const quit = () => {
    if (begun) return;
    begun = true;
    setTimeout(force, graceMs);
    void steps
      .graceful()
      .catch((error: unknown) => logError(error, "quit"))
      .then(exit);
  };
  app.on("before-quit", (event) => {
    event.preventDefault();
    quit();
  });
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, quit);
  return quit;
}
