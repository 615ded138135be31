import { text } from "./text";

type Json = Record<string, unknown>;

/** A key such as `timeouts.page_load`, to its new value. `undefined` gives it back to the preset or the default. */
export type Edits = Record<string, unknown>;

const asJson = (value: unknown): Json => (typeof value === "object" && value !== null ? (value as Json) : {});

export const valueAt = (config: unknown, key: string) => key.split(".").reduce((at, step) => asJson(at)[step], config);

/** Keys that the form doesn't show are left as they are. */
export function withEdits(config: Json, edits: Edits): Json {
  const put = (at: Json, [step = "", ...rest]: string[], value: unknown): Json => {
    const next = rest.length > 0 ? put(asJson(at[step]), rest, value) : value;
    const { [step]: _before, ...others } = at;
    return next === undefined ? others : { ...at, [step]: next };
  };
  return Object.entries(edits).reduce((at, [key, value]) => put(at, key.split("."), value), config);
}

/** The chosen selectors that the browser can't parse. */
export function invalidSelectors(edits: Edits): Record<string, string> {
  const isInvalid = (selector: string) => {
    try {
      document.createDocumentFragment().querySelector(selector);
      return false;
    } catch {
      return true;
    }
  };
  return Object.fromEntries(
    Object.entries(edits).flatMap(([key, value]) => {
      const invalid =
        key.startsWith("selectors.") && Array.isArray(value) ? (value as string[]).find(isInvalid) : undefined;
      return invalid === undefined ? [] : [[key, text.form.badSelector(invalid)]];
    }),
  );
}
