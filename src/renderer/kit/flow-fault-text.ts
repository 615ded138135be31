import { catalogue } from "../../shared/text/catalogue";

// The French is model-translated.
/** The common faults of a flow's text, and the checks that a run can fail. */
export const flowFaultText = catalogue({
  en: {
    badLine: "This line can't be used.",
    noSteps: () => "A flow needs “steps:”, with a list below it such as “- ask: Hello”.",
    noList: (key: string) => `This step needs “${key}:”, with a list below it such as “- ask: Hello”.`,
    unknownStep: (word: string) => `There is no step called “${word}”. Ctrl+Space lists the steps.`,
    unknownOption: (word: string) => `There is no option called “${word}” here. Check its spelling.`,
    unknownSite: (name: string) => `There is no site called “${name}”. Ctrl+Space lists your sites.`,
    twoSteps: (one: string, other: string) => `These are two steps, “${one}” and “${other}”. Begin each with “- ”.`,
    missing: (key: string) => `A value for “${key}” is missing.`,
    empty: (key: string) => `Give “${key}” a value.`,
    badValue: (key: string) => `The value of “${key}” can't be used.`,
    unset: (name: string) =>
      `Nothing sets {{${name}}}. Add it under “vars”, or name an earlier step's result with “as”. To keep the braces, write \\{{.`,
    noReply: () => "There is no reply to use yet. Put an “ask” before this step.",
    tab: () => "This line is indented with a tab. Use spaces.",
    braces: () => "Text that begins with {{ needs quotes around it.",
    comment: () => "The text from # on would be dropped as a comment. Put quotes around it all.",
    contains: (part: string) => `Expected the value to contain “${part}”.`,
    lacks: (part: string) => `Expected the value not to contain “${part}”.`,
    equals: (value: string) => `Expected the value to equal “${value}”.`,
    matches: (pattern: string) => `Expected the value to match ${pattern}.`,
    atLeast: (bound: string) => `Expected the value to be at least ${bound}.`,
    atMost: (bound: string) => `Expected the value to be at most ${bound}.`,
  },
  fr: {
    badLine: "Cette ligne est inutilisable.",
    noSteps: () => "Un scénario a besoin de « steps: », suivi d’une liste telle que « - ask: Bonjour ».",
    noList: (key) => `Cette étape a besoin de « ${key}: », suivi d’une liste telle que « - ask: Bonjour ».`,
    unknownStep: (word) => `Aucune étape ne s’appelle « ${word} ». Ctrl+Espace affiche les étapes.`,
    unknownOption: (word) => `Aucune option ne s’appelle « ${word} » ici. Vérifiez l’orthographe.`,
    unknownSite: (name) => `Aucun site ne s’appelle « ${name} ». Ctrl+Espace affiche vos sites.`,
    twoSteps: (one, other) => `Ce sont deux étapes, « ${one} » et « ${other} ». Commencez chacune par un tiret.`,
    missing: (key) => `Il manque une valeur pour « ${key} ».`,
    empty: (key) => `Donnez une valeur à « ${key} ».`,
    badValue: (key) => `La valeur de « ${key} » est inutilisable.`,
    unset: (name) =>
      `Rien ne définit {{${name}}}. Ajoutez cette variable sous « vars », ou nommez le résultat d’une étape précédente avec « as ». Pour garder les accolades, écrivez \\{{.`,
    noReply: () => "Il n’y a pas encore de réponse à utiliser. Placez un « ask » avant cette étape.",
    tab: () => "Cette ligne est indentée par une tabulation. Utilisez des espaces.",
    braces: () => "Un texte qui commence par {{ doit être entre guillemets droits.",
    comment: () => "Le texte à partir de # serait pris pour un commentaire. Mettez le tout entre guillemets droits.",
    contains: (part) => `La valeur devait contenir « ${part} ».`,
    lacks: (part) => `La valeur ne devait pas contenir « ${part} ».`,
    equals: (value) => `La valeur devait être « ${value} ».`,
    matches: (pattern) => `La valeur devait correspondre à ${pattern}.`,
    atLeast: (bound) => `La valeur devait être d’au moins ${bound}.`,
    atMost: (bound) => `La valeur devait être d’au plus ${bound}.`,
  },
});
