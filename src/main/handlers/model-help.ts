import { BridgeError } from "../../shared/errors";
import type { modelHelpMethods } from "../../shared/methods/model-help";
import { checkDraft } from "../jobs/flows/model-help/check-draft";
import { PageElements } from "../jobs/flows/model-help/elements";
import { FlowFile } from "../jobs/flows/model-help/flow-file";
import { draftPrompt, repairPrompt } from "../jobs/flows/model-help/prompts";
import { proposeHints } from "../jobs/flows/model-help/propose-hints";
import { applyRepair, diffOf, repairsOf, undoRepair } from "../jobs/flows/model-help/repairs";
import { flowContext } from "../jobs/flows/read-scripts";
import { loadSettled } from "../jobs/flows/run-environment";
import type { Handlers } from "../rpc/handler";
import type { Services } from "./services";

/** Some sites turn a longer prompt into an attachment. */
const snapshotCharacters = 12_000;

export function modelHelpHandlers({ targets }: Services): Handlers<keyof typeof modelHelpMethods> {
  return {
    "draft.prompt": async ({ description, target }, call) => {
      await loadSettled(await targets.loaded(targets.config(target, call), call), call.signal);
      const options = { target, max_chars: snapshotCharacters, private: true };
      const { snapshot, truncated } = await call.dispatch("observe", options);
      if (truncated) call.progress({ type: "warning", message: "The page is long, so its snapshot was shortened." });
      return { prompt: draftPrompt(description, snapshot) };
    },
    "draft.check": async ({ description, reply, ...params }, call) => {
      const { target, url } = await call.dispatch("observe", { target: params.target, max_chars: 200, private: true });
      const { checkTarget } = flowContext({ vars: {} }, targets, call);
      return checkDraft(reply, {
        description,
        target,
        url,
        checkTarget,
        page: new PageElements(call.dispatch, target),
      });
    },
    "flow_repair.prompt": ({ file, encoding, line, candidates }) => {
      const { verb, hints } = new FlowFile(file, encoding).elementAt(line);
      return { prompt: repairPrompt(verb, hints, candidates) };
    },
    "flow_repair.propose": async ({ file, encoding, line, candidates, target, reply }, call) => {
      const flow = new FlowFile(file, encoding);
      const hints = await proposeHints(reply, candidates, new PageElements(call.dispatch, target));
      const text = flow.withHints(line, hints);
      if (text === flow.text)
        throw new BridgeError(
          "E004",
          "The model chose the element that the step names already, so its hints are not at fault.",
        );
      return { hints, diff: diffOf(flow, text), digest: flow.digest };
    },
    "flow_repair.apply": applyRepair,
    "flow_repair.undo": undoRepair,
    "flow_repair.list": ({ file }) => repairsOf(file),
  };
}
