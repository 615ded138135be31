import { z } from "zod";
import type { FlowVocabulary } from "../../../shared/methods/library";
import { blockVerbs, headSchema, stepSchemas, type Verb } from "../flows/flow-schema";

type JsonSchema = z.core.JSONSchema.JSONSchema;

const formsOf = (schema: JsonSchema): JsonSchema[] => schema.anyOf?.flatMap(formsOf) ?? [schema];

function valuesOf(form: JsonSchema): string[] {
  const values = form.type === "boolean" ? [true, false] : (form.enum ?? [form.const]);
  return values.filter((value) => value !== undefined && value !== null).map(String);
}

/** The keys of a flow, taken from the schemas that check it. */
export function flowVocabulary(): FlowVocabulary {
  const inside: FlowVocabulary["inside"] = {};
  const keysOf = ({ properties = {} }: JsonSchema): FlowVocabulary["head"] =>
    Object.entries(properties as Record<string, JsonSchema>).map(([key, schema]) => {
      const forms = formsOf(schema);
      const mapping = forms.find((form) => form.properties);
      if (mapping) inside[key] = keysOf(mapping);
      return { key, description: schema.description, values: forms.flatMap(valuesOf) };
    });
  const keysIn = (schema: z.ZodType) => keysOf(z.toJSONSchema(schema, { io: "input", unrepresentable: "any" }));
  const steps = Object.entries(stepSchemas).map(([verb, schema]) => {
    const keys = keysIn(schema);
    const held = [...(blockVerbs.includes(verb as Verb) ? ["steps"] : []), ...(verb === "if" ? ["else"] : [])];
    const missing = held.filter((key) => keys.every((known) => known.key !== key));
    return [...keys, ...missing.map((key) => ({ key, values: [] }))];
  });
  return { head: keysIn(headSchema), steps, inside };
}
