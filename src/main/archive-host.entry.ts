// The archive alone, on stdin and stdout, for when the app is closed.
import { Emitter } from "../node/emitter";
import { homePaths } from "../node/paths";
import { prepareHome } from "../node/private-files";
import { toBridgeError } from "../shared/errors";
import type { AppEvent } from "../shared/events";
import { openArchive } from "./archive/archive";
import { KeptMirrors } from "./archive/mirror/kept-mirrors";
import { archiveHandlers } from "./handlers/archive";
import { jobHandlers } from "./handlers/jobs";
import { mirrorHandlers } from "./handlers/mirror";
import { sessionHandlers } from "./handlers/sessions";
import { Jobs } from "./jobs/jobs";
import { createDispatch, type Dispatch } from "./rpc/dispatch";
import { serveStream } from "./rpc/serve-stream";
import { Sessions } from "./sessions/sessions";
import { logFatalErrors } from "./targets/error-log";

logFatalErrors();
const paths = homePaths();
const events = new Emitter<AppEvent>();
const jobs = new Jobs(events);
// A warning reaches the caller as progress; there is no log here.
const archive = openArchive({ paths, jobs, events, warn: () => {} });
const sessions = new Sessions(archive.jobStore);
jobs.keepIn(archive.jobStore);
const handle = createDispatch({
  ...archiveHandlers(archive, jobs),
  ...mirrorHandlers(new KeptMirrors(paths, archive, events)),
  ...jobHandlers({ jobs, sessions }),
  ...sessionHandlers({ jobs, sessions }),
});

let notices: string[] | undefined;
const dispatch: Dispatch = async (request) => {
  try {
    notices ??= prepareHome(paths);
  } catch (error) {
    throw toBridgeError(error);
  }
  for (const message of notices.splice(0)) request.progress({ type: "warning", message });
  return handle(request);
};

// Ctrl-C reaches the whole process group. The caller cancels in its own time and then closes the input.
process.on("SIGINT", () => {});
void serveStream({ input: process.stdin, output: process.stdout, dispatch, name: "cli" })
  .then(() => jobs.drain())
  .then(() => archive.close());
