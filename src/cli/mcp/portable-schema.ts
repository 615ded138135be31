import type { z } from "zod";

type Schema = z.core.JSONSchema.JSONSchema;

const isSchema = (value: unknown): value is Schema => typeof value === "object" && !Array.isArray(value);
const bound = (value: unknown) =>
  typeof value === "number" && Math.abs(value) < Number.MAX_SAFE_INTEGER ? value : undefined;

/**
 * A tool's input schema in the keywords that Gemini's function declarations have. One that it doesn't know, such as
 * `const` or `additionalProperties`, fails the client's every request. Arguments are still checked by the exact schema.
 */
export function portableSchema(schema: Schema): Schema {
  const { type, items, properties, required, minLength, maxLength, minItems, maxItems } = schema;
  const byDefault = schema.default !== undefined && `Default: ${JSON.stringify(schema.default)}`;
  const description = [schema.description, byDefault].filter(Boolean).join(". ") || undefined;
  const alternatives = (schema.oneOf ?? schema.anyOf)?.map(portableSchema);
  if (alternatives) return { ...merged(alternatives), description };
  return {
    type,
    description,
    enum: schema.const === undefined ? schema.enum : [schema.const],
    minimum: bound(schema.minimum ?? schema.exclusiveMinimum),
    maximum: bound(schema.maximum ?? schema.exclusiveMaximum),
    minLength,
    maxLength,
    minItems,
    maxItems,
    items: isSchema(items) ? portableSchema(items) : undefined,
    properties: properties && Object.fromEntries(fieldsOf(schema).map(([name, one]) => [name, portableSchema(one)])),
    required,
  };
}

function fieldsOf({ properties = {} }: Schema): [string, Schema][] {
  return Object.entries(properties).flatMap(([name, field]) => (isSchema(field) ? [[name, field]] : []));
}

/** One schema in place of a union: its list form if it has one, or else an object with the fields of every member. */
function merged(members: Schema[]): Schema {
  const list = members.find(({ type }) => type === "array");
  if (list) return list;
  const required = members[0]?.required?.filter((name) => members.every((member) => member.required?.includes(name)));
  const tagOf = (member: Schema) => fieldsOf(member).find(([name]) => name === required?.[0])?.[1].enum ?? [];
  const uses = members.flatMap((member) => fieldsOf(member).map(([name, field]) => ({ name, field, member })));
  const properties = [...new Set(uses.map(({ name }) => name))].map((name): [string, Schema] => {
    const all = uses.filter((use) => use.name === name);
    const values = all.flatMap(({ field }) => field.enum ?? []);
    const meanings = [...new Set(all.map(({ field }) => field.description))].map((meaning) => {
      const same = all.filter(({ field }) => field.description === meaning);
      const tags = same.length < members.length && `For ${same.flatMap(({ member }) => tagOf(member)).join(", ")}`;
      return [tags, meaning].filter(Boolean).join(": ");
    });
    const description = meanings.join(". ") || undefined;
    return [name, { ...all[0]?.field, description, enum: values.length > 0 ? [...new Set(values)] : undefined }];
  });
  return { type: "object", properties: Object.fromEntries(properties), required };
}
