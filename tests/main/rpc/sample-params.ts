import { z } from "zod";
import { methods } from "../../../src/shared/methods";

function sample(schema, key, known) {
  if (key in known) return known[key];
  if (schema.const !== undefined) return schema.const;
  if (schema.enum) return schema.enum[0];
  const [first] = schema.anyOf ?? schema.oneOf ?? [];
  if (first) return sample(first, key, known);
  if (schema.type === "array") return [sample(schema.items ?? {}, "", known)];
  if (schema.type === "object") return fill(schema, schema.required ?? [], known);
  if (schema.type === "boolean") return true;
  if (schema.type === "number" || schema.type === "integer") return Math.max(schema.minimum ?? 1, 1);
  return schema.pattern?.startsWith("^(\\/") ? known.path : "x";
}

const fill = (schema, keys, known) =>
  Object.fromEntries(keys.map((key) => [key, sample(schema.properties[key], key, known)]));

/** Valid parameters for any method in the table, so that a new method is walked without anyone listing it. */
export function sampleParams(name: string, given: { target: string; url: string; path: string }) {
  const known = { ...given, targets: [given.target], locator: { role: "button" }, hints: { role: "button" } };
  const { params } = methods[name];
  const schema = z.toJSONSchema(params, { io: "input", unrepresentable: "any" });
  const keys = Object.keys(schema.properties ?? {});
  const needed = keys.filter((key) => schema.required?.includes(key) || /^targets?$/.test(key));
  const found = [needed, ...keys.map((key) => [...needed, key]), keys]
    .map((chosen) => fill(schema, chosen, known))
    .find((candidate) => params.safeParse(candidate).success);
  if (!found) throw new Error(`No sample fits the parameters of ${name}`);
  return found;
}

export const actingMethods = Object.keys(methods).filter((name) => methods[name].effect === "act");
