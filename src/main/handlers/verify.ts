import { BridgeError } from "../../shared/errors";
import type { verifyMethods } from "../../shared/methods/verify";
import { changesFor, SiteRecords } from "../repair/site-records";
import { Verification } from "../repair/verify/verification";
import type { Handlers } from "../rpc/handler";
import { verifyRecords } from "../targets/verify-records";
import type { Services } from "./services";

export function verifyHandlers({ targets, configs, events }: Services): Handlers<keyof typeof verifyMethods> {
  const records = verifyRecords(configs.paths);
  const sites = new SiteRecords(configs);
  return {
    verify: async ({ target }, call) => {
      const chat = await targets.loaded(targets.config(target, call), call);
      const config = () => targets.config(chat.name, { ...call, progress: () => {} });
      const { checks, promptsSent, fixes, reportPath } = await new Verification(
        chat,
        targets.background,
        config,
        call,
      ).run();
      const verified = {
        time: new Date().toISOString(),
        ok: checks.every(({ status }) => status !== "failed"),
        not_proved: checks.filter(({ status }) => status === "not_proved").map(({ ability }) => ability),
      };
      records.write(chat.name, { base_url: config().base_url, verified, fixes });
      events.emit({ type: "targets_changed" });
      const repairs = changesFor(config(), fixes);
      return { target: chat.name, ...verified, prompts_sent: promptsSent, checks, repairs, report_path: reportPath };
    },
    "verify.repair": ({ target }, call) => {
      const config = targets.config(target, call);
      const { name } = config;
      const record = records.read(name);
      if (record?.base_url !== config.base_url)
        throw new BridgeError("E014", `${name} has not been verified. Run \`ai-cli-bridge verify ${name}\` first.`);
      const changes = sites.repair(config, record.fixes);
      if (targets.find(name)) targets.require(name, call);
      events.emit({ type: "targets_changed" });
      return { target: name, changes, config_path: configs.path(name), record_path: sites.repairsPath(name) };
    },
  };
}
