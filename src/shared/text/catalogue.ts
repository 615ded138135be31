import { language, type Language } from "./locale";

/** A text, a function that puts values into one, or a group of those. */
type Entry = string | ((...values: never[]) => string) | { [key: string]: Entry };
type Entries = Record<string, Entry>;

/** French sets some punctuation off with a space, at which a line must not break. */
function withFrenchSpaces(entry: Entry): Entry {
  const bind = (text: string) => text.replaceAll(/ (?=[:;?!»])|(?<=«) /g, "\u00a0");
  if (typeof entry === "string") return bind(entry);
  if (typeof entry === "function") return (...values) => bind(entry(...values));
  return Object.fromEntries(Object.entries(entry).map(([key, inner]) => [key, withFrenchSpaces(inner)]));
}

/**
 * One feature's texts, read in the window's language. Every language must have the keys and take the values that the
 * English has. The French in all catalogues is model-translated.
 */
export function catalogue<Texts extends Entries>(
  texts: { en: Texts } & Record<Exclude<Language, "en">, NoInfer<Texts>>,
): Readonly<Texts> {
  const all = { ...texts, fr: withFrenchSpaces(texts.fr) as Texts };
  const current = {};
  // Main learns the system's language only after its modules have loaded, so each text is looked up when it is read.
  for (const key of Object.keys(texts.en))
    Object.defineProperty(current, key, { enumerable: true, get: () => all[language()][key] });
  return current as Texts;
}
