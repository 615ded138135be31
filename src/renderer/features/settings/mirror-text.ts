import { catalogue } from "../../../shared/text/catalogue";

// The French is model-translated.
export const text = catalogue({
  en: {
    title: "Notes folder",
    hint: "Keeps one Markdown note for each conversation, ready for Obsidian. What you write in a note stays.",
    choose: "Choose a folder…",
    pickerTitle: "Keep the notes in",
    show: "Show in folder",
    stop: "Stop updating",
    waiting: "It is about to be brought up to date.",
    current: (when: string) => `Up to date as of ${when}.`,
    only: (site: string) => `It holds only the conversations from ${site}.`,
    missing: "This folder is missing. If it has moved, choose it in its new place.",
    noteFailed: (note: string) => `“${note}” could not be updated. Check that it isn't read-only.`,
  },
  fr: {
    title: "Dossier de notes",
    hint: "Tient à jour une note Markdown par conversation, prête pour Obsidian. Ce que vous y écrivez est conservé.",
    choose: "Choisir un dossier…",
    pickerTitle: "Conserver les notes dans",
    show: "Afficher dans le dossier",
    stop: "Ne plus mettre à jour",
    waiting: "Il va être mis à jour.",
    current: (when) => `Dernière mise à jour : ${when}.`,
    only: (site) => `Il ne contient que les conversations de ${site}.`,
    missing: "Ce dossier est introuvable. S’il a été déplacé, choisissez son nouvel emplacement.",
    noteFailed: (note) => `« ${note} » n’a pas pu être mise à jour. Vérifiez qu’elle n’est pas en lecture seule.`,
  },
});
