const placeholder = /(\\?)\{\{([^{}\n]+)\}\}/g;

/** The names in a text's `{{name}}` marks. A backslash before the braces keeps them as they are. */
export function namesIn(template: string): string[] {
  const names = [...template.matchAll(placeholder)].flatMap(([, escaped, name = ""]) => (escaped ? [] : [name.trim()]));
  return [...new Set(names)];
}

/** Fills each mark once, so braces within a value stay as they are. */
export function fill(template: string, valueOf: (name: string) => unknown): string {
  return template.replace(placeholder, (mark, escaped: string, name: string) =>
    escaped ? mark.slice(1) : asText(valueOf(name.trim())),
  );
}

export function asText(value: unknown): string {
  return typeof value === "string" ? value : value === undefined || value === null ? "" : JSON.stringify(value);
}

/** A template that fills to exactly this text. */
export function literal(text: string): string {
  return text.replace(placeholder, (_, backslash: string, name: string) => `${backslash}\\{{${name}}}`);
}
