import type { Block } from "../../../shared/content";
import { fields, isFields, list, text, type Fields } from "./fields";
import { sourceBlock } from "./imported";

/** Tools with which Claude works towards its answer. They show the person nothing of their own. */
const workingTools = new Set(
  `web_search web_fetch repl bash_tool bash view str_replace present_files conversation_search recent_chats
  project_knowledge_search google_drive_search google_drive_fetch launch_extended_search_task memory_user_edits
  tool_search user_time_v0 user_location_v0 places_search visualize:read_me`.split(/\s+/),
);

/** A call to a service that the person connected is work too, unless its name says that it draws something. */
export function isWorkingStep(call: Fields): boolean {
  const name = text(call.name);
  return workingTools.has(name) || (Boolean(call.integration_name) && !/show|display|widget|compose/.test(name));
}

function drafts(input: Fields): Block[] {
  return list(input.variants ?? input)
    .map(fields)
    .map(({ label, subject, body }) => {
      const title = [text(input.summary_title) || "Draft", text(label)].filter(Boolean).join(": ");
      const heading = text(subject) && `Subject: ${text(subject)}\n\n`;
      return sourceBlock(title, text(body) && heading + text(body), "markdown");
    });
}

function questions(input: Fields): Block[] {
  const option = (value: unknown) =>
    `- ${isFields(value) ? Object.values(value).map(text).filter(Boolean).join(": ") : text(value)}`;
  const asked = list(input.questions ?? input)
    .map(fields)
    .map((each) => text(each.question) && `${text(each.question)}\n\n${list(each.options).map(option).join("\n")}`);
  return [sourceBlock("Questions", asked.every(Boolean) ? asked.join("\n\n").trim() : "", "markdown")];
}

function diagram(input: Fields): Block[] {
  const code = text(input.widget_code);
  return [sourceBlock(text(input.title) || "Widget", code, /^\s*<svg\b/.test(code) ? "svg" : "html")];
}

const widgets: [name: RegExp, read: (input: Fields) => Block[]][] = [
  [/^message_compose/, drafts],
  [/^ask_user_input/, questions],
  [/show_widget$/, diagram],
];

/** What a call showed as a draft, a question or a diagram. Undefined if the tool, or the shape of its input, is new. */
export function widgetBlocks(name: string, input: Fields): Block[] | undefined {
  const blocks = widgets.find(([pattern]) => pattern.test(name))?.[1](input);
  return blocks?.length && blocks.every((block) => block.type === "canvas" && block.source?.text) ? blocks : undefined;
}
