import type { McpServer } from "@modelcontextprotocol/server";
import { resolve } from "node:path";
import { z } from "zod";
import { homePaths } from "../../node/paths";
import { conversationToMarkdown } from "../../shared/conversation/to-markdown";
import { BridgeError } from "../../shared/errors";
import { archiveMethods, conversationInfoSchema } from "../../shared/methods/archive";
import { exportFolder } from "../../shared/modes";
import type { AppConnection } from "./app-connection";
import { offsetParam, pageFields, pageOf } from "./paging";
import { addTool, readOnlyHints } from "./tool";

const searchResultSchema = conversationInfoSchema.omit({ highlights: true, turn_id: true });

export function addArchiveTools(server: McpServer, app: AppConnection): void {
  addTool(server, "search_history", {
    title: "Search past conversations",
    description:
      "Search the person's local archive of AI conversations, best match first, one entry a conversation. " +
      "If nothing has all the words, try again with `any`. Without a query, list the newest. Read one with read_conversation.",
    annotations: { ...readOnlyHints, openWorldHint: false },
    input: archiveMethods["history.search"].params.omit({ prefix: true }).extend({
      query: z.string().default("").describe('Words that must all occur; "quotes" make a phrase'),
      limit: z.int().min(1).max(50).default(20),
      offset: offsetParam,
    }),
    output: z.object({ conversations: z.array(searchResultSchema), next_offset: pageFields.next_offset }),
    run: async ({ query, any, without, limit, ...filters }, call) => {
      if (without?.length && !query.trim())
        throw new BridgeError("E014", "`without` narrows a search. Give a query too.");
      const params = { ...filters, limit: limit + 1 };
      const all = await (query.trim()
        ? app.callWithoutWindow("archive", "history.search", { ...params, query, any, without }, call)
        : app.callWithoutWindow("archive", "history.list", params, call));
      const conversations = all.slice(0, limit).map((entry) => searchResultSchema.parse(entry));
      return { data: { conversations, next_offset: all.length > limit ? filters.offset + limit : undefined } };
    },
  });

  addTool(server, "read_conversation", {
    title: "Read a conversation",
    description: "Return an archived conversation as Markdown, a page at a time.",
    annotations: { ...readOnlyHints, openWorldHint: false },
    input: z.strictObject({
      id: z.string().describe("From search_history, or a reply's conversation_id"),
      offset: offsetParam,
    }),
    output: searchResultSchema.extend({ text: z.string(), ...pageFields }),
    run: async ({ id, offset }, call) => {
      const conversation = await app.callWithoutWindow("archive", "history.show", { id }, call);
      const page = pageOf(conversationToMarkdown(conversation), offset);
      const more = page.next_offset ? `\n\n[There is more: call again with offset ${page.next_offset}.]` : "";
      return { data: { ...searchResultSchema.parse(conversation), ...page }, text: page.text + more };
    },
  });

  const folder = exportFolder(homePaths());
  addTool(server, "export", {
    title: "Export conversations to files",
    description:
      "Write archived conversations to a folder, with their code, artifacts and images as files. Choose them with " +
      "`ids`, `search` or `all`. Files that the person has edited are left alone.",
    annotations: { readOnlyHint: false, destructiveHint: false, idempotentHint: false, openWorldHint: false },
    input: archiveMethods.export.params.extend({
      out: z
        .string()
        .default("")
        .describe(`A folder, absolute or relative to ${folder}. Outside that, the person may have to approve`),
    }),
    output: archiveMethods.export.result,
    run: async (params, call) => ({
      data: await app.callWithoutWindow("archive", "export", { ...params, out: resolve(folder, params.out) }, call),
    }),
  });
}
