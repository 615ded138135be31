import type { Control } from "../window";

const languages = ["en", "fr"] as const;
export type Language = (typeof languages)[number];

const languageOf = (tag: string) => languages.find((language) => tag.split("-")[0] === language);

// The window's page gets main's choice from the preload script, so that it is known before any module loads.
let current = (globalThis as { control?: Control }).control?.locale ?? "en";

/** The locale of the window's numbers and dates, such as `fr-CA`. */
export const locale = () => current;
export const language = () => languageOf(current) ?? "en";

/** Takes the first of the system's languages that the catalogues have. Linux may write one as `fr_CA.UTF-8`. */
export function chooseLocale(preferred: string[]): void {
  const tags = preferred.flatMap((name) => /^[a-z]{2,3}\b(-[A-Z]{2}\b)?/.exec(name.replace("_", "-"))?.[0] ?? []);
  current = tags.find(languageOf) ?? "en";
}
