import { lineage } from "../dom";
import { squeeze } from "../read/rules";
import { wordsIn } from "./features";

/** What chat sites call things, in their commonest languages. Each is tested on the output of `wordsIn`. */
export const says = {
  send: /\b(send|submit|ask|senden|absenden|abschicken|enviar|envoyer|invia|verzenden|versturen|skicka|gönder|wyślij|kirim|gửi)\b|送信|发送|發送|傳送|提交|전송|보내기|отправить|надіслати|إرسال|भेजें/,
  sendIcon: /\b(send|submit|paper ?plane|arrow up(ward)?)\b|[➤➢➔↑⬆]/,
  stop: /\b(stop|cancel|abort|interrupt|anhalten|stoppen|stopp|abbrechen|detener|parar|arrêter|interrompi|durdur|zatrzymaj)\b|停止|中止|중지|остановить|إيقاف/,
  stopIcon: /\b(stop|lucide square$|loading button)/,
  otherControl:
    /\b(attach\w*|upload|file|files|image|voice|mic|microphone|dictat\w+|record|speech|emoji|feedback|delete|remove|clear|reset|share|settings?|tools?|new|menu|scroll|copy|edit|retry|regenerate|report|invite|e ?mail|subscribe|save|close|log ?in|sign (in|up|out)|improve|enhance|diktieren|dictar|löschen|eliminar|comentarios|anhängen|adjuntar)\b|音声|添付|削除|フィードバック|语音|上传|删除|反馈/,
  composer:
    /\b(message|prompt|ask|chat|question|reply|composer|say|talk|type|nachricht|frage|mensaje|pregunta|mensagem|pergunt\w+|messaggio|demande\w*)\b|メッセージ|質問|消息|提问|输入|메시지|сообщени|спроси/,
  search: /\b(search|filter|find|suchen?|durchsuchen|buscar|rechercher?|cerca|pesquisar)\b|検索|搜索|搜尋|검색|поиск/,
  otherField:
    /\b(feedback|comments?|what you think|e ?mail|password|username|phone|api key|token|system (prompt|message)|instructions|title|rename|your name|notes?|newsletter|meinung|opinión|contact)\b|ご意見|反馈/,
};

export const buttons = "button, [role=button], input[type=submit], input[type=button], input[type=image]";
export const margins = "nav, aside, [role=navigation], [role=complementary], [role=banner], [role=search]";

/** What a person, or their screen reader, is told that the element is. */
export function labelOf(element: Element): string {
  const root = element.getRootNode() as Document | ShadowRoot;
  const attributes = [...element.attributes].filter(({ name }) =>
    /^(aria-label|title|alt)$|placeholder|tooltip$/.test(name),
  );
  const labels = [
    ...(element.getAttribute("aria-labelledby")?.split(/\s+/) ?? []).map((id) => root.getElementById?.(id)),
    ...(element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement ? (element.labels ?? []) : []),
  ];
  const field = element.matches("textarea, input, [contenteditable]");
  const inner = field
    ? [
        element.querySelector("[data-placeholder]")?.getAttribute("data-placeholder"),
        element.matches(buttons) ? element.getAttribute("value") : "",
      ]
    : [
        element.textContent,
        ...[...element.querySelectorAll("[aria-label], [alt]")].map(
          (part) => part.getAttribute("aria-label") ?? part.getAttribute("alt"),
        ),
      ];
  const texts = [...attributes.map(({ value }) => value), ...labels.map((label) => label?.textContent), ...inner];
  return squeeze(texts.join(" ")).slice(0, 160);
}

/** What the site's authors called the element. */
export function codeNameOf(element: Element): string {
  const names = ["id", "name", "data-testid", "data-test-id", "data-icon", "icon", "href"].map((name) =>
    element.getAttribute(name),
  );
  const classes = [...element.classList].filter((name) => !/[:[]/.test(name));
  return wordsIn([element.localName, ...names, ...classes].join(" ")).trim();
}

/** The code names of a control and of its icon, each by itself. */
export function codeNamesIn(control: Element): string[] {
  const inner = [...control.querySelectorAll("*")].slice(0, 5);
  return [codeNameOf(control), ...inner.flatMap((part) => [codeNameOf(part), ...[...part.classList].map(wordsIn)])];
}

/** What can be remembered of an element to know it again. Classes are left out: they go first in a redesign. */
export function traitsOf(element: Element): string[] {
  const kept = /^(role|name|type|aria-label|placeholder|data-(?!state|.*id$).*|data-test-?id)$/;
  const landmark = [...lineage(element)].slice(1).find((at) => at.matches(`form, main, footer, header, ${margins}`));
  const place = [...(element.parentElement?.children ?? [])].reverse().indexOf(element);
  return [
    `tag:${element.localName}`,
    `landmark:${landmark?.localName}`,
    `from-end:${place}`,
    ...(element.matches("textarea, [contenteditable]") ? [] : [`text=${squeeze(element.textContent).slice(0, 60)}`]),
    `after:${element.previousElementSibling?.localName}`,
    ...[...element.attributes]
      .filter(({ name, value }) => kept.test(name) && value.length < 80)
      .map(({ name, value }) => `${name}=${value}`),
    ...[...element.querySelectorAll("path[d]")]
      .slice(0, 1)
      .map((path) => `icon=${path.getAttribute("d")?.slice(0, 60)}`),
  ].slice(0, 40);
}

/** From 0 to 1. A name, a test id or an icon in common counts for far more than a place. */
export function likeness(element: Element, remembered: string[] = []): number {
  const own = new Set(traitsOf(element));
  const weight = (trait: string) => (/^(aria-label|placeholder|name|data-test-?id|icon)=/.test(trait) ? 0.6 : 0.08);
  return Math.min(
    1,
    remembered.reduce((sum, trait) => sum + (own.has(trait) ? weight(trait) : 0), 0),
  );
}
