import { estimateTokenCount } from "tokenx";
import type { templateMethods } from "../../shared/methods/templates";
import { compose } from "../jobs/prompts/compose";
import { Templates } from "../jobs/prompts/templates";
import type { Handlers } from "../rpc/handler";
import type { Configs } from "../targets/configs";

/** Saved prompts, and what a prompt would come to. None of this needs a window. */
export function templateHandlers({ paths }: Configs): Handlers<keyof typeof templateMethods> {
  const templates = new Templates(paths.templates);
  return {
    "templates.list": () => templates.list(),
    "templates.edit": ({ name }) => templates.editable(name),
    "ask.preview": async (params, call) => {
      const { prompt, packed, targets, model } = await compose(params, templates, call);
      const files = (packed?.files ?? []).map(({ section, ...file }) => ({
        ...file,
        tokens: estimateTokenCount(section),
      }));
      return { prompt, tokens: estimateTokenCount(prompt), files, skipped: packed?.skipped ?? [], targets, model };
    },
  };
}
