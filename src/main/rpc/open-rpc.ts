import { z } from "zod";
import { version } from "../../../package.json";
import { errorCodes } from "../../shared/errors";
import { methods, type MethodName } from "../../shared/methods";
import type { Method } from "../../shared/methods/method";
import { metaSchema, planSchema } from "../../shared/methods/protocol";

function jsonSchema(schema: z.ZodType, io: "input" | "output", at: string) {
  const { $schema: _dialect, ...json } = z.toJSONSchema(schema, { io, target: "draft-7", unrepresentable: "any" });
  // A recursive schema points into itself, which is no longer at the root once it is part of the document.
  return JSON.parse(JSON.stringify(json).replaceAll('"$ref":"#', `"$ref":"#/components/schemas/${at}`)) as typeof json;
}

/** The OpenRPC document for these methods. */
export function openRpcDocument(names: MethodName[]) {
  const schemas: Record<string, object> = {};
  const component = (schema: z.ZodType, io: "input" | "output", name: string) => {
    const json = jsonSchema(schema, io, name);
    if (JSON.stringify(json).includes('"$ref":')) schemas[name] = json;
    return json;
  };
  schemas.meta = jsonSchema(metaSchema, "input", "meta");
  schemas.plan = jsonSchema(planSchema, "output", "plan");
  const described = names.map((name) => {
    const { summary, effect, params, result }: Method = methods[name];
    const { properties = {}, required = [] } = component(params, "input", `${name}.params`);
    const own = Object.entries(properties)
      .map(([key, schema]) => ({ name: key, required: required.includes(key), schema }))
      .sort((a, b) => Number(b.required) - Number(a.required));
    return {
      name,
      summary,
      paramStructure: "by-name",
      params: [...own, { name: "_meta", required: false, schema: { $ref: "#/components/schemas/meta" } }],
      result: { name: "result", schema: component(result, "output", `${name}.result`) },
      "x-effect": effect,
    };
  });
  return {
    openrpc: "1.3.2",
    info: {
      title: "AI-CLI-Bridge",
      version,
      description: "JSON-RPC 2.0, one message a line. In a dry run, a method whose x-effect is `act` returns a `plan`.",
    },
    methods: described,
    components: { schemas },
    "x-error-codes": errorCodes,
  };
}
