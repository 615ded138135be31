import type { archiveMethods } from "../../shared/methods/archive";
import type { Archive } from "../archive/archive";
import type { Jobs } from "../jobs/jobs";
import type { Handlers } from "../rpc/handler";

export function archiveHandlers(archive: Archive, jobs: Jobs): Handlers<keyof typeof archiveMethods> {
  return {
    "history.list": (params, call) => archive.list(params, call),
    "history.search": (params, call) => archive.search(params, call),
    "history.show": ({ id }, call) => archive.show(id, call),
    "history.mark": (params, call) => archive.mark(params, call),
    "history.tags": (_, call) => archive.tags(call),
    "history.delete": async ({ ids }, call) => {
      const deleted = await archive.delete(ids, call);
      jobs.forgetFinished();
      return { deleted };
    },
    "history.notice": () => archive.notice(),
    "history.dismiss_notice": () => {
      archive.dismissNotice();
      return {};
    },
    export: (params, call) => archive.export(params, call),
    backup: (params, call) => archive.backup(params, call),
    import: (params, call) => archive.import(params, call),
  };
}
