import { Ajv, type ErrorObject, type ValidateFunction } from "ajv";
import addFormats from "ajv-formats";
import { Ajv2019 } from "ajv/dist/2019.js";
import { Ajv2020 } from "ajv/dist/2020.js";
import { parse, printParseErrorCode, type ParseError } from "jsonc-parser";
import type { Decoding } from "../../../node/text-file";
import { BridgeError, messageOf } from "../../../shared/errors";
import { inputError, readInput } from "../input-file";

export type Schema = Record<string, unknown>;

/** A JSON Schema of any draft, ready to check values. */
export class JsonSchema {
  private readonly validate: ValidateFunction;

  constructor(readonly schema: Schema) {
    const draft = String(schema.$schema);
    const Validator = /draft-0\d/.test(draft) ? Ajv : draft.includes("2019") ? Ajv2019 : Ajv2020;
    // A keyword that no draft knows is refused: a misspelt one would check nothing.
    const ajv = new Validator({ allErrors: true, strict: false, strictSchema: true, logger: false });
    addFormats(ajv);
    ajv.addVocabulary(
      ["example", ...(JSON.stringify(schema).match(/(?<=")x-[\w-]+(?=":)/g) ?? [])].filter(
        (word, at, all) => all.indexOf(word) === at,
      ),
    );
    try {
      // With `$async`, Ajv would answer with a promise, which passes for a yes.
      this.validate = ajv.compile({ ...schema, $schema: undefined, $async: undefined });
    } catch (error) {
      throw new BridgeError(
        "E014",
        `The schema can't be used: ${messageOf(error)}. Nothing was sent. Correct it, then retry.`,
      );
    }
  }

  /** What is wrong with the value, each as the JSON pointer of the place and a phrase. */
  problems(value: unknown): { path: string; message: string }[] {
    return this.validate(value) ? [] : (this.validate.errors ?? []).map(describe);
  }
}

/** The schema itself, or the one in this file. */
export function schemaFrom(given: Schema | string, decoding?: Decoding): Schema {
  if (typeof given !== "string") return given;
  const text = readInput(given, 1, decoding);
  const faults: ParseError[] = [];
  const schema: unknown = parse(text, faults, { allowTrailingComma: true });
  const [fault] = faults;
  if (fault) {
    const line = text.slice(0, fault.offset).split("\n").length;
    throw inputError(given, line, `it is not valid JSON (${printParseErrorCode(fault.error)}). Correct the schema.`);
  }
  if (typeof schema === "object" && schema !== null && !Array.isArray(schema)) return schema as Schema;
  throw inputError(given, undefined, 'a JSON Schema is an object, such as {"type": "array"}. Correct it.');
}

function describe({ instancePath, message, params }: ErrorObject) {
  const extra = params.additionalProperty ?? (params.allowedValues && JSON.stringify(params.allowedValues));
  return { path: instancePath, message: `${message}${extra ? ` (${extra})` : ""}` };
}
