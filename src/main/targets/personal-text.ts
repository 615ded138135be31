import { readdirSync } from "node:fs";
import { isTraversal, parse, type Selector } from "css-what";
import { resourcePath } from "../../node/installation";
import { readConfigFile } from "./config-file";

/** Attributes that a site's programmers fill in. Any other, such as a label or a title, may hold a name or a topic. */
const naming =
  /^(id|class|role|type|slot|part|contenteditable|data-(test-?id|test|qa|cy|slot|component|action|state|status|variant|(.*-)?role))$/;
/** An e-mail address, or the id of an account or a conversation. */
const identifier = /\w@\w|\d{7}|[\da-f]{8}-[\da-f]{4}|(?=[a-z]*\d)[a-z\d]{20}/i;
const controlWords = `a add an and anything ask assistant attach bot button cancel chat choose close conversation copy
  edit enter false file files generating generation here input me menu message model new off on open or prompt question
  regenerate remove reply response retry select send stop submit text the to true type upload user write you your
  abbrechen anhalten arrêter detener enviar envoyer invia mensagem mensaje nachricht senden stopp stoppen verzenden
  отправить 发送 停止 送信 보내기`;

const wordsIn = (text: string) => text.toLowerCase().match(/[\p{L}\p{M}]+|\d{3,}/gu) ?? [];

let publicWords: Set<string> | undefined;

/** The words of chat controls, and those that the shipped presets' selectors have made public already. */
function isPublicWord(word: string): boolean {
  publicWords ??= new Set([
    ...wordsIn(controlWords),
    ...readdirSync(resourcePath("targets")).flatMap((file) =>
      wordsIn(JSON.stringify(readConfigFile(resourcePath("targets", file))?.selectors ?? "")),
    ),
  ]);
  return publicWords.has(word);
}

/** Whether an attribute's value is the site's own vocabulary, and so may leave this machine. */
export function isImpersonalValue(attribute: string, value: string): boolean {
  if (identifier.test(value)) return false;
  const isName = naming.test(attribute) && (attribute === "class" ? /^[!-~]*$/ : /^[\w:-]*$/).test(value);
  return isName || wordsIn(value).every(isPublicWord);
}

/** Whether a valid selector quotes nothing but the site's own vocabulary. */
export function isImpersonalSelector(css: string): boolean {
  const passes = (token: Selector): boolean => {
    if (token.type === "attribute") return isImpersonalValue(token.name, token.value);
    return (
      isTraversal(token) || token.type !== "pseudo" || !Array.isArray(token.data) || token.data.flat().every(passes)
    );
  };
  return !css.includes("/*") && parse(css).flat().every(passes);
}

/** A site's address without a password, a query, or a path deep enough to name an account or a project. */
export function impersonalAddress(address: string): string {
  const { protocol, host, pathname } = new URL(address);
  return `${protocol}//${host}${/^\/[a-z-]+\/?$/.test(pathname) ? pathname : "/"}`;
}

/** Whether a pattern or a host name is free of e-mail addresses and ids. */
export function holdsNoIdentifier(text: string): boolean {
  return !identifier.test(text);
}
