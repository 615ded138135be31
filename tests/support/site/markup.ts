import { createHash } from "node:crypto";
import { changes, editors, type Change, type Editor, type SiteOptions } from "./options";

interface Shape {
  tag: string;
  class: string;
  css?: string;
  attributes?: Record<string, string>;
  testId?: string;
  /** The accessible name, the visible text and the placeholder: what a translation changes. */
  label?: string;
  text?: string;
  placeholder?: string;
  /** How many plain divs stand around the element. */
  wrappers?: number;
}

const button = (name: string, rest: Partial<Shape>): Shape => ({
  tag: "button",
  class: name,
  testId: name,
  attributes: { type: "button" },
  css: "min-width:32px;min-height:24px",
  ...rest,
});
const div = (name: string, css?: string, rest?: Partial<Shape>): Shape => ({ tag: "div", class: name, css, ...rest });

/** Every element of the page is made from one of these. */
const shapes = {
  app: div("app", "display:flex;height:100vh"),
  sidebar: div("sidebar", "width:150px;flex:none;overflow:auto;background:#eee", { tag: "nav", label: "History" }),
  newChat: button("new-chat", { text: "New chat" }),
  links: div("conversations"),
  link: div("conversation-link", "display:block;padding:8px;overflow:hidden;white-space:nowrap", { tag: "a" }),
  main: div("main", "flex:1;min-width:0;display:flex;flex-direction:column;height:100vh", { tag: "main" }),
  header: div("header", "display:flex;gap:8px;padding:4px", { tag: "header" }),
  picker: button("model-picker", { attributes: { type: "button", "aria-haspopup": "menu" } }),
  menu: div("model-menu", "position:fixed;top:32px;background:#fff;z-index:1", { attributes: { role: "menu" } }),
  model: div("model-option", "padding:6px", { attributes: { role: "menuitem" } }),
  scroller: div("scroller", "flex:1;min-height:0;overflow:auto;padding:0 12px"),
  thread: div("thread", undefined, { testId: "thread" }),
  slot: div("row", "display:flow-root"),
  older: div("loading-older", "height:30px", { attributes: { role: "progressbar" } }),
  clock: div("clock"),
  userTurn: div("from-user", "margin:8px 0 8px 20%;background:#e8f0fe", { tag: "article", testId: "user-turn" }),
  assistantTurn: div("from-assistant", "margin:8px 0", { tag: "article", testId: "assistant-turn" }),
  message: div("message-content", "padding:6px;overflow-wrap:anywhere", { testId: "message" }),
  typed: div("as-typed", "white-space:pre-wrap"),
  prose: div("prose"),
  thinking: div("thinking", "color:#666"),
  artifact: div("artifact", "border:1px solid #aaa;padding:6px", { testId: "artifact" }),
  image: div("message-image", "width:64px;height:64px", { tag: "img", attributes: { alt: "A picture" } }),
  sentFile: div("sent-file"),
  edit: button("edit-message", { label: "Edit message" }),
  done: div("reply-actions", undefined, { testId: "reply-actions" }),
  copy: button("copy-reply", { text: "Copy" }),
  regenerate: button("regenerate", { text: "Try again" }),
  spinner: div("loading-spinner", "width:16px;height:16px;background:#888", { testId: "spinner" }),
  notices: div("notices"),
  limit: div("rate-limit", "padding:6px;background:#fdd", { attributes: { role: "alert" } }),
  error: div("error", "padding:6px;background:#fdd", { attributes: { role: "alert" } }),
  composer: div("composer", "padding:8px;border-top:1px solid #ccc", { tag: "form", testId: "composer" }),
  files: div("files", "display:flex;gap:6px"),
  file: div("file-attached", "border:1px solid #aaa;padding:2px", { testId: "attachment" }),
  fileBusy: div("upload-progress", "width:16px;height:4px;background:#888", { attributes: { role: "progressbar" } }),
  fileRemove: button("remove-file", { label: "Remove file" }),
  fileInput: div("file-input", "display:none", { tag: "input", attributes: { type: "file", multiple: "" } }),
  attach: button("attach", { label: "Attach files" }),
  editorHost: div("editor"),
  input: div(
    "prompt",
    "box-sizing:border-box;width:100%;min-height:44px;max-height:160px;overflow:auto;white-space:pre-wrap;border:1px solid #888",
    { testId: "prompt", label: "Message", placeholder: "Ask anything" },
  ),
  controls: div("controls", "display:flex;justify-content:space-between"),
  send: button("send", { label: "Send Message" }),
  stop: button("stop", { label: "Stop response" }),
  login: div("login", "padding:40px", { tag: "form", label: "Sign in" }),
  email: div("email", undefined, { tag: "input", attributes: { type: "email" }, placeholder: "Email" }),
  password: div("password", undefined, { tag: "input", attributes: { type: "password" }, placeholder: "Password" }),
  loginButton: button("login-button", { text: "Continue", attributes: { type: "submit" } }),
  decoySearch: div("search", "width:90%", { tag: "input", attributes: { type: "text" }, placeholder: "Search chats" }),
  decoyForm: div("feedback", "padding:4px", { tag: "form" }),
  decoyText: div("feedback-text", "width:90%", { tag: "textarea", placeholder: "Tell us what you think" }),
  decoySubmit: button("feedback-send", { text: "Send feedback", attributes: { type: "submit" } }),
  decoyShare: button("share", { text: "Share" }),
  decoyDelete: button("delete", { text: "Delete chat" }),
  decoyVoice: button("voice", { label: "Dictate" }),
} satisfies Record<string, Shape>;

export type SitePart = keyof typeof shapes;

const translations: Record<string, [string, string, string]> = {
  History: ["Verlauf", "Historial", "履歴"],
  "New chat": ["Neuer Chat", "Nuevo chat", "新しいチャット"],
  "Edit message": ["Nachricht bearbeiten", "Editar mensaje", "メッセージを編集"],
  Copy: ["Kopieren", "Copiar", "コピー"],
  "Try again": ["Erneut versuchen", "Reintentar", "再試行"],
  "Remove file": ["Datei entfernen", "Quitar archivo", "ファイルを削除"],
  "Attach files": ["Dateien anhängen", "Adjuntar archivos", "ファイルを添付"],
  Message: ["Nachricht", "Mensaje", "メッセージ"],
  "Ask anything": ["Stelle eine Frage", "Pregunta lo que quieras", "質問してみましょう"],
  "Send Message": ["Nachricht senden", "Enviar mensaje", "メッセージを送信"],
  "Stop response": ["Antwort anhalten", "Detener respuesta", "回答を停止"],
  "Sign in": ["Anmelden", "Iniciar sesión", "ログイン"],
  Email: ["E-Mail", "Correo", "メール"],
  Password: ["Passwort", "Contraseña", "パスワード"],
  Continue: ["Weiter", "Continuar", "続行"],
  "Search chats": ["Chats durchsuchen", "Buscar chats", "チャットを検索"],
  "Tell us what you think": ["Sag uns deine Meinung", "Danos tu opinión", "ご意見をお聞かせください"],
  "Send feedback": ["Feedback senden", "Enviar comentarios", "フィードバックを送信"],
  Share: ["Teilen", "Compartir", "共有"],
  "Delete chat": ["Chat löschen", "Eliminar chat", "チャットを削除"],
  Dictate: ["Diktieren", "Dictar", "音声入力"],
};

const wrappable = ["thread", "userTurn", "assistantTurn", "message", "composer", "editorHost", "send", "stop", "link"];

function seeded(seed: number) {
  let count = 0;
  return (below: number) => createHash("sha256").update(`${seed} ${count++}`).digest().readUInt32BE() % below;
}

export interface Markup {
  shapes: Record<SitePart, Shape>;
  editor: Editor;
  decoys: boolean;
  language: string;
}

/** The page's markup for these options. The same seed always gives the same redesign. */
export function markupFor(options: SiteOptions): Markup {
  const random = seeded(options.redesign ?? 0);
  const changed = (change: Change) => options.redesign !== undefined && (options.changes ?? changes).includes(change);
  const usual = options.editor ?? "contenteditable";
  // One more editor to draw from would change what every seed gives.
  const others = editors.filter((editor) => editor !== usual && editor !== "tiptap");
  const [other, language] = [others[random(others.length)], random(3)];
  const translate = (text?: string) => (text && changed("labels") ? translations[text][language] : text);

  const entries = Object.entries<Shape>(shapes).map(([part, shape]) => [
    part,
    {
      ...shape,
      class: changed("classes") ? `_${random(36 ** 6).toString(36)}` : shape.class,
      testId: changed("test-ids") ? undefined : shape.testId,
      label: translate(shape.label),
      text: translate(shape.text),
      placeholder: translate(shape.placeholder),
      wrappers: changed("wrappers") && wrappable.includes(part) ? random(3) : 0,
    },
  ]);
  return {
    shapes: Object.fromEntries(entries),
    editor: changed("editor") ? other : usual,
    decoys: changed("decoys"),
    language: changed("labels") ? ["de", "es", "ja"][language] : "en",
  };
}

export function stylesheet({ shapes }: Markup): string {
  const rules = Object.values(shapes).flatMap((shape) => (shape.css ? [`.${shape.class}{${shape.css}}`] : []));
  return `body{margin:0;font:14px sans-serif}[contenteditable] p{margin:0}${rules.join("")}`;
}
