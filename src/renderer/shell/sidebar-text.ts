import { catalogue } from "../../shared/text/catalogue";

// The French is model-translated.
export const text = catalogue({
  en: {
    main: "Main",
    chat: "Chat",
    archive: "Archive",
    jobs: "Jobs",
    running: (jobs: number) => `${jobs} running`,
    sessions: "Sessions",
    allSessions: "All sessions",
    sites: "Sites",
    addSite: "Add a site",
    commands: "Commands",
    settings: "Settings",
    menu: "Menu",
  },
  fr: {
    main: "Navigation principale",
    chat: "Discussion",
    archive: "Archives",
    jobs: "Tâches",
    running: (jobs) => `${jobs} en cours`,
    sessions: "Sessions",
    allSessions: "Toutes les sessions",
    sites: "Sites",
    addSite: "Ajouter un site",
    commands: "Commandes",
    settings: "Réglages",
    menu: "Menu",
  },
});
