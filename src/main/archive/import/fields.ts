// Exports have no specification and change often, so fields are read one by one: one of the wrong type reads as empty.

export type Fields = Record<string, unknown>;

export const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);
const nothing: Fields = Object.freeze({});

export const fields = (value: unknown): Fields => (isFields(value) ? value : nothing);
export const list = (value: unknown): unknown[] => (Array.isArray(value) ? value : value == null ? [] : [value]);
export const text = (value: unknown): string =>
  typeof value === "string" ? value : typeof value === "number" ? String(value) : "";

/** Some fields hold JSON as text. One that is not valid reads as it is. */
export function parsed(value: unknown): unknown {
  try {
    return typeof value === "string" ? JSON.parse(value) : value;
  } catch {
    return value;
  }
}

const latest = Date.UTC(9000, 0);

/** Milliseconds, from an ISO time (UTC unless it says otherwise) or from seconds or milliseconds since 1970. */
export function time(value: unknown): number | null {
  const written = typeof value === "string" ? value.trim() : "";
  const number = typeof value === "number" ? value : written ? Number(written) : NaN;
  let ms = number < 1e11 ? number * 1000 : number;
  if (Number.isNaN(number) && /^\d{4}-\d\d-\d\d/.test(written)) {
    ms = Date.parse(written.replace(" ", "T").replace(/(T[\d:.]+)$/, "$1Z"));
  }
  return ms > 0 && ms < latest ? Math.round(ms) : null;
}
