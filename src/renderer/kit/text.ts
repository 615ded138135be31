import { catalogue } from "../../shared/text/catalogue";

// The French is model-translated.
export const kitText = catalogue({
  en: {
    shift: "Shift",
    space: "Space",
    close: "Close",
    cancel: "Cancel",
    retry: "Retry",
    sendAgain: "Send again",
    showInFolder: "Show in folder",
    notShown: "This could not be shown",
    states: {
      loading: "Loading",
      sign_in: "Sign in",
      ready: "Ready",
      replying: "Replying",
      limit: "Limit reached",
      needs_you: "Needs you",
      offline: "Offline",
      crashed: "Crashed",
      closed: "Not loaded",
    },
  },
  fr: {
    shift: "Maj",
    space: "Espace",
    close: "Fermer",
    cancel: "Annuler",
    retry: "Réessayer",
    sendAgain: "Renvoyer",
    showInFolder: "Afficher dans le dossier",
    notShown: "Affichage impossible",
    states: {
      loading: "Chargement",
      sign_in: "Connexion",
      ready: "Prêt",
      replying: "Répond",
      limit: "Limite atteinte",
      needs_you: "Vous attend",
      offline: "Hors ligne",
      crashed: "Planté",
      closed: "Non chargé",
    },
  },
});
