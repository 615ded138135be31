import { catalogue } from "../../shared/text/catalogue";

// The French is model-translated.
export const desktopAppText = catalogue({
  en: {
    runsApart: "Runs in its own window",
    show: "Show the app",
    noChat: "A desktop app",
    noChatHint:
      "Flows and agents can work it while it is open. Closing this pane ends the app if it was started from here.",
    notOpen: (label: string) => `${label} is not open`,
    open: "Open the app",
    signIn: "Sign in from the app's own window.",
    command: "Command",
    commandHint: "The program, then one argument on each line",
    folder: "Folder to run it in",
    address: "Debugging address",
    windowUrl: "Window's address",
    windowUrlHint: "A regular expression. Without it, the largest window is used",
    idle: "End it when idle for",
    idleHint: "Seconds",
  },
  fr: {
    runsApart: "S’exécute dans sa propre fenêtre",
    show: "Afficher l’application",
    noChat: "Une application de bureau",
    noChatHint:
      "Les flux et les agents peuvent la piloter tant qu’elle est ouverte. Fermer ce volet l’arrête si elle a été lancée d’ici.",
    notOpen: (label: string) => `L’application ${label} n’est pas ouverte`,
    open: "Ouvrir l’application",
    signIn: "Connectez-vous dans la fenêtre de l’application.",
    command: "Commande",
    commandHint: "Le programme, puis un argument par ligne",
    folder: "Dossier d’exécution",
    address: "Adresse de débogage",
    windowUrl: "Adresse de la fenêtre",
    windowUrlHint: "Une expression régulière. À défaut, la plus grande fenêtre est utilisée",
    idle: "L’arrêter après une inactivité de",
    idleHint: "Secondes",
  },
});
