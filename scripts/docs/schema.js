import { z } from "zod";
import { code, prose } from "./markdown.js";

export const jsonSchemaOf = (schema, io = "input") => z.toJSONSchema(schema, { io, unrepresentable: "any" });

const isBound = (number) => number !== undefined && Math.abs(number) < Number.MAX_SAFE_INTEGER;

/** A JSON Schema in a few words. An object's keys are listed down to `depth`. */
export function typeOf(schema, depth = 1) {
  const choices = schema.anyOf ?? schema.oneOf;
  if (choices) return [...new Set(choices.map((choice) => typeOf(choice, depth)))].join(" or ");
  if (schema.enum ?? "const" in schema) return (schema.enum ?? [schema.const]).map(code).join(", ");
  if (schema.type === "array") return `list of ${typeOf(schema.items ?? {}, depth)}`;
  if (schema.properties && depth > 0) {
    const keys = Object.entries(schema.properties).map(([key, value]) =>
      "const" in value ? `${key}: ${value.const}` : schema.required?.includes(key) ? key : `${key}?`,
    );
    return code(`{${keys.join(", ")}}`);
  }
  const type = [schema.type ?? "any"].flat().join(" or ");
  return isBound(schema.minimum) && isBound(schema.maximum) ? `${type}, ${schema.minimum} to ${schema.maximum}` : type;
}

/** Key, type, default and meaning for each property of an object. */
export function keyRows({ properties = {}, required = [] }, depth) {
  return Object.entries(properties).map(([key, value]) => [
    code(key),
    typeOf(value, depth),
    "default" in value ? code(JSON.stringify(value.default)) : required.includes(key) ? "required" : "",
    prose(value.description),
  ]);
}
