import { abortable, neverAborts } from "../../node/deadline";
import { writePrivateFile } from "../../node/write-file";
import { BridgeError } from "../../shared/errors";
import type { meaningMethods } from "../../shared/methods/meaning";
import { webAddressOf } from "../../shared/web-address";
import { ready } from "../conversation/navigation";
import { PageChanged } from "../panes/injected-script";
import { keepFailureEvidence, newEvidencePath } from "../repair/failure-evidence";
import { learnFromExchanges } from "../repair/learning";
import { examineSelectors } from "../repair/selector-reports";
import { SiteRecords } from "../repair/site-records";
import type { Handlers } from "../rpc/handler";
import type { Services } from "./services";

export function meaningHandlers({ targets, configs, events, window }: Services): Handlers<keyof typeof meaningMethods> {
  const records = new SiteRecords(configs);

  /** Takes the written config into use, in a pane that is at work too. */
  function saved(name: string): void {
    const page = targets.find(name)?.chat.page;
    const { selectors, learning, send_with, error_text, in_frame } = configs.load(name).config;
    page?.configure({ ...page.config, selectors, learning, send_with, error_text, in_frame });
    events.emit({ type: "targets_changed" });
  }

  targets.created.on((chat) => {
    learnFromExchanges(chat, records, () => saved(chat.name));
    keepFailureEvidence(chat);
  });

  return {
    add: async ({ target, url, host, label }, call) => {
      const name = configs.nameToAdd(target);
      const base_url = webAddressOf(url);
      if (!base_url)
        throw new BridgeError(
          "bad_address",
          `"${url}" is not a web address. Give one that starts with https:// or http://.`,
        );
      await targets.close(name);
      configs.save(name, {
        schema_version: "1.0.0",
        ai_target: name,
        ...(label && { label }),
        base_url,
        host,
        learning: true,
      });
      events.emit({ type: "targets_changed" });
      const { chat, loaded } = await targets.ensure(targets.config(name, call), call);
      await abortable(loaded, call.signal);
      const selectors = await chat.queue.run(call.signal, async () => {
        await ready(chat.page, call.signal);
        const { found } = await chat.page.pane.call("examine", [], call.signal);
        return { input_box: found.input_box ?? [] };
      });
      records.write(name, selectors);
      saved(name);
      return { name, config_path: configs.path(name), selectors };
    },

    teach: async ({ target }, call) => {
      const chat = await targets.loaded(targets.config(target, call), call);
      const { page, name } = chat;
      window().show(name);
      await page.pane.page.raise?.();
      call.progress({
        type: "step",
        message: `In ${name}'s pane, click the composer, Send, a prompt and its reply, then Save.`,
      });
      const taught = await chat.queue.run(call.signal, async () => {
        try {
          return await page.pane.call("teach", undefined, call.signal);
        } catch (error) {
          if (error instanceof PageChanged) return undefined;
          page.pane.call("stopTeaching", undefined, neverAborts).catch(() => {});
          throw error;
        }
      });
      if (taught) {
        const { matches } = await page.pane.call("examine", ["message_body"], call.signal);
        const keys = { learning: undefined, send_with: taught.send_button?.length ? undefined : "enter" };
        records.repair(page.config, { ...taught, ...(!matches.message_body && { message_body: [] }) }, keys);
        saved(name);
      }
      return { target: name, saved: taught !== undefined, config_path: configs.path(name), selectors: taught ?? {} };
    },

    "doctor.repair": async ({ target, undo }, call) => {
      const config = targets.config(target, call);
      const { name } = config;
      const fixes = undo ? {} : (await examineSelectors(targets.require(name, call).chat.page, call.signal)).fixes;
      const changes = undo ? records.undo(config) : records.repair(config, fixes);
      saved(name);
      return { target: name, changes, config_path: configs.path(name), record_path: records.repairsPath(name) };
    },

    "doctor.report": async ({ target }, call) => {
      const { page, name } = targets.require(target, call).chat;
      const { reports } = await examineSelectors(page, call.signal);
      // A selector can hold an id or a label, so only its state is told.
      const states = reports.map(
        ({ part, state, matches, score }) =>
          `${part}: ${state}, ${matches} matches${score === undefined ? "" : `, score ${score}`}`,
      );
      const path = `${newEvidencePath(configs.paths.logs, "report", name)}.txt`;
      const outline = await page.pane.call("outline", undefined, call.signal);
      writePrivateFile(path, [`Preset: ${page.config.extends ?? "none"}`, ...states, "", outline, ""].join("\n"));
      return { target: name, path };
    },
  };
}
