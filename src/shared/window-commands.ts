import { catalogue } from "./text/catalogue";

// The French is model-translated.
/** The menu, the palette and the keyboard all have these commands. */
export const commandLabels = catalogue({
  en: {
    new_chat: "New chat",
    quick_ask: "Quick ask…",
    add: "Add a site…",
    import: "Import an export…",
    sync: "Sync conversations…",
    batch: "Run a batch…",
    close_pane: "Close pane",
    settings: "Settings",
    quit: "Quit",
    palette: "Command palette…",
    chat: "Go to Chat",
    archive: "Go to Archive",
    jobs: "Go to Jobs",
    flows: "Go to Flows",
    blocks: "Show or hide Blocks",
    compare: "Compare replies",
    composer: "Write a prompt",
    stop: "Stop all replies",
    find: "Find…",
    address: "Edit the address",
    back: "Back",
    reload: "Reload pane",
    zoom_in: "Zoom in",
    zoom_out: "Zoom out",
    zoom_reset: "Actual size",
    next_pane: "Next pane",
    previous_pane: "Previous pane",
    welcome: "Welcome",
    shortcuts: "Keyboard shortcuts",
  },
  fr: {
    new_chat: "Nouvelle discussion",
    quick_ask: "Question rapide…",
    add: "Ajouter un site…",
    import: "Importer un export…",
    sync: "Synchroniser les conversations…",
    batch: "Lancer un lot…",
    close_pane: "Fermer le volet",
    settings: "Réglages",
    quit: "Quitter",
    palette: "Palette de commandes…",
    chat: "Aller à Discussion",
    archive: "Aller aux Archives",
    jobs: "Aller aux Tâches",
    flows: "Aller aux Scénarios",
    blocks: "Afficher ou masquer les blocs",
    compare: "Comparer les réponses",
    composer: "Écrire un message",
    stop: "Arrêter toutes les réponses",
    find: "Rechercher…",
    address: "Modifier l’adresse",
    back: "Précédent",
    reload: "Recharger le volet",
    zoom_in: "Agrandir",
    zoom_out: "Réduire",
    zoom_reset: "Taille réelle",
    next_pane: "Volet suivant",
    previous_pane: "Volet précédent",
    welcome: "Bienvenue",
    shortcuts: "Raccourcis clavier",
  },
});

export type CommandId = keyof typeof commandLabels;
export const commandIds = Object.keys(commandLabels) as CommandId[];

/** `Mod` is Ctrl, or Command on macOS. */
export const commandKeys: Partial<Record<CommandId, string>> = {
  new_chat: "Mod+N",
  add: "Mod+T",
  close_pane: "Mod+W",
  settings: "Mod+,",
  quit: "Mod+Q",
  palette: "Mod+K",
  chat: "Mod+1",
  archive: "Mod+2",
  jobs: "Mod+3",
  flows: "Mod+4",
  blocks: "Mod+Shift+B",
  compare: "Mod+Shift+M",
  composer: "Mod+J",
  stop: "Mod+.",
  find: "Mod+F",
  address: "Mod+L",
  back: "Mod+[",
  reload: "Mod+R",
  zoom_in: "Mod+=",
  zoom_out: "Mod+-",
  zoom_reset: "Mod+0",
  next_pane: "F6",
  previous_pane: "Shift+F6",
  shortcuts: "F1",
};

export interface KeyPress {
  key: string;
  code: string;
  mod: boolean;
  shift: boolean;
  alt: boolean;
}

export function commandFor({ key, code, mod, shift, alt }: KeyPress): CommandId | undefined {
  if (alt) return undefined;
  if (mod && key === "+") return "zoom_in";
  // On a layout such as Cyrillic or AZERTY, a key types something other than the letter or digit of its shortcut.
  const printed = /^Digit(\d)$/.exec(code) ?? (/^[ -~]+$/.test(key) ? null : /^Key(\w)$/.exec(code));
  const keys = `${mod ? "Mod+" : ""}${shift ? "Shift+" : ""}${printed?.[1] ?? key.toUpperCase()}`;
  return commandIds.find((id) => commandKeys[id] === keys);
}
