import { catalogue } from "../../shared/text/catalogue";
import { plural } from "../../shared/text/format";

// The French is model-translated.
export const text = catalogue({
  en: {
    dismiss: "Dismiss",
    panesOpen: (panes: number) => plural(panes, "# pane open", "# panes open"),
    download: {
      started: (name: string) => `Downloading ${name}…`,
      saved: (name: string) => `Downloaded ${name}`,
      failed: (name: string) => `The download of ${name} failed. Try it again in the pane.`,
    },
    shortcuts: "Shortcuts",
    quickAsk: {
      title: "Quick ask",
      prompt: "Your question",
      hint: "It starts a new chat. Enter sends, and Shift+Enter starts a line.",
      sendTo: "Send to",
      send: "Send",
      incomplete: "Write a question, and choose at least one site.",
    },
    palette: {
      title: "Command palette",
      field: "Command",
      placeholder: "Type a command or a site…",
      commands: "Commands",
      sites: "Sites",
      archive: "Archive",
      light: "Use the light theme",
      dark: "Use the dark theme",
      system: "Use the system theme",
      open: (site: string) => `Open ${site}`,
      search: (words: string) => `Search the archive for “${words}”`,
    },
  },
  fr: {
    dismiss: "Ignorer",
    panesOpen: (panes) => plural(panes, "# volet ouvert", "# volets ouverts"),
    download: {
      started: (name) => `Téléchargement de ${name}…`,
      saved: (name) => `${name} a été téléchargé`,
      failed: (name) => `Le téléchargement de ${name} a échoué. Relancez-le dans le volet.`,
    },
    shortcuts: "Raccourcis",
    quickAsk: {
      title: "Question rapide",
      prompt: "Votre question",
      hint: "Elle ouvre une nouvelle discussion. Entrée envoie, Maj+Entrée va à la ligne.",
      sendTo: "Envoyer à",
      send: "Envoyer",
      incomplete: "Écrivez une question et choisissez au moins un site.",
    },
    palette: {
      title: "Palette de commandes",
      field: "Commande",
      placeholder: "Tapez une commande ou un site…",
      commands: "Commandes",
      sites: "Sites",
      archive: "Archives",
      light: "Utiliser le thème clair",
      dark: "Utiliser le thème sombre",
      system: "Utiliser le thème du système",
      open: (site) => `Ouvrir ${site}`,
      search: (words) => `Chercher « ${words} » dans les archives`,
    },
  },
});
