import type { Emitter } from "../../node/emitter";
import type { HomePaths } from "../../node/paths";
import type { Capture } from "../../shared/capture";
import type { AppEvent } from "../../shared/events";
import type { archiveMethods } from "../../shared/methods/archive";
import type { Jobs } from "../jobs/jobs";
import type { Handlers } from "../rpc/handler";

export interface Archive {
  /** Stores the turns and resolves with the conversation's id once they are committed. */
  capture(capture: Capture): Promise<string>;
  /** The conversation that has this id of the site's, if the archive holds it. */
  find(target: string, siteId: string): Promise<{ id: string; whole: boolean } | undefined>;
  handlers: Handlers<keyof typeof archiveMethods>;
  close(): Promise<void>;
}

export interface ArchiveOptions {
  paths: HomePaths;
  jobs: Jobs;
  events: Emitter<AppEvent>;
  warn: (message: string) => void;
}

export function openArchive(_options: ArchiveOptions): Archive {
  return {
    capture: async ({ visit }) => visit,
    find: async () => undefined,
    handlers: {} as Archive["handlers"],
    close: async () => {},
  };
}
