import { ProtocolError, ProtocolErrorCode, type McpServer } from "@modelcontextprotocol/server";
import { z } from "zod";
import type { CallOptions } from "../../client";
import { toBridgeError } from "../../shared/errors";
import { methods } from "../../shared/methods";
import type { TemplateInfo } from "../../shared/methods/templates";
import type { AppConnection } from "./app-connection";
import { addTool, readOnlyHints } from "./tool";

export const listTemplates = (app: AppConnection, call: CallOptions) =>
  app.callWithoutWindow("setup", "templates.list", {}, call);

function promptOf({ name, description, variables }: TemplateInfo) {
  const fields = variables.map((variable) => ({
    name: variable.name,
    description: variable.default === undefined ? undefined : `Default: ${variable.default}`,
    required: variable.default === undefined,
  }));
  return { name, description, arguments: fields };
}

/** The saved templates, as a tool for the agent and as prompts for its person. They are read anew at each request. */
export function addTemplates(server: McpServer, app: AppConnection): void {
  addTool(server, "list_templates", {
    title: "List the saved prompts",
    description: "List the person's saved prompts and their variables, for `template` and `params` in `ask`.",
    annotations: { ...readOnlyHints, openWorldHint: false },
    input: z.strictObject({}),
    output: z.object({ templates: z.array(methods["templates.list"].result.element.omit({ body: true })) }),
    run: async (_, call) => ({
      data: { templates: (await listTemplates(app, call)).map(({ body: _body, ...about }) => about) },
    }),
  });

  server.server.registerCapabilities({ prompts: {} });
  server.server.setRequestHandler("prompts/list", async (_, { mcpReq: { signal } }) => ({
    prompts: (await listTemplates(app, { signal })).filter(({ error }) => !error).map(promptOf),
  }));
  server.server.setRequestHandler("prompts/get", async ({ params: request }, { mcpReq: { signal } }) => {
    // A client's form gives an empty value for an argument that was left out.
    const { input, ...params } = Object.fromEntries(Object.entries(request.arguments ?? {}).filter(([, text]) => text));
    try {
      const parts = { template: request.name, prompt: input ?? "", params };
      const { prompt: text } = await app.callWithoutWindow("setup", "ask.preview", parts, { signal });
      return { messages: [{ role: "user", content: { type: "text", text } }] };
    } catch (error) {
      const { code, message } = toBridgeError(error);
      const kind = code === "E014" ? ProtocolErrorCode.InvalidParams : ProtocolErrorCode.InternalError;
      throw new ProtocolError(kind, `${code} ${message}`);
    }
  });
}
