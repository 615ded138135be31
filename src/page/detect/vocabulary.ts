// Every word and name that detection recognises. Unless it says otherwise, a pattern is tested on `splitWords` output.

/** Turns `chatInput_root` into `chat input root`. */
export function splitWords(text: string): string {
  return text
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .toLowerCase();
}

/** What chat sites call their fields and buttons, in their commonest languages. */
export const controlWords = {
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
  /** Wins over `search` in a label such as "Ask or search". */
  asking: /\b(ask|message|prompt)\b/,
  /** A button that belongs to some other form than the composer's. */
  otherForm: /\b(save|feedback|subscribe|log ?in|sign in)\b/,
  /** Wins over `otherControl` in "Send a new message". */
  sendMessage: /^send (a )?(new )?message/,
};

/** What a whole application calls the parts around its thread. */
export const appWords = {
  /** The label may be there twice, as text and as a tooltip, and may end in its keyboard shortcut. */
  newChatLabel:
    /^((start|create|begin|open) (a )?)?(new (chat|conversation|session|thread|topic|dialog(ue)?)|neue[rs]? (chat|unterhaltung|gespräch|konversation)|nuev[oa] (chat|conversación)|nouve(au|lle) (chat|conversation|discussion)|nuova (chat|conversazione)|nov[oa] (chat|conversa)|nieuwe? (chat|gesprek)|новый (чат|диалог)|新しい(チャット|会話)|新規チャット|(开启)?新建?的?(对话|聊天|会话|對話)|새 (채팅|대화))( |$)/,
  newChatName: /\b(new|create|start) (chat|conversation|session|thread|topic)\b|\bnewchat\b/,
  otherKindOfChat: /\b(temporary|incognito|private|group|folder|project|window|delete|rename|options|share|settings)\b/,
  model: /\b(models?|llm|modell|modelo|modèle|modello|chat profiles?)\b|модель|モデル|模型|모델/,
  /** Tested on text as it is shown: a well-known family, or an identifier such as `name-7b`. */
  modelName:
    /\b(gpt|claude|gemini|llama|mistral|qwen|deepseek|grok|gemma|sonnet|opus|haiku)|^[a-z][a-z\d.]*([-:/_][a-z\d.]+)+$/i,
  otherChoice:
    /\b(variant|effort|reasoning|settings|parameters|language|locale|theme|account|manage|download|delete)\b/,
  sidebar: /\b(side ?(bar|nav|panel)|sider|drawer)\b/,
  historyName: /\b(history|conversations|threads|chats|sessions|recents?|(chat|conversation|thread|session) list)\b/,
  historyHeading:
    /^((recent|your|all|my|past|previous|chat) )?(history|conversations|threads|chats|sessions|recents?|today|yesterday|verlauf|historial|historique)$|^(历史|履歴|会话)/,
  /** A row of the history that is a command, and no conversation. */
  sidebarCommand:
    /^((new|clear|delete|remove|export|import|search|archive)( all)?( (chats?|conversations?|history|threads?|sessions?))?|(show|load|see|view) (more|all)|settings|(log|sign) ?out|history|conversations|chats|recents?|today|yesterday)$/,
  /** The whole label of the button that lists older conversations. A bare "More" opens a menu. */
  showMore:
    /^((show|load|see|view) (\d+ )?(more|older|earlier|all)( (chats|conversations|threads|history))?( \d+)?|(more|older) (chats|conversations)|(mehr|weitere|ältere) (anzeigen|laden)|(afficher|voir|charger) (plus|davantage)|(mostrar|ver|cargar|carregar) (más|mais)|(mostra|carica) (altro|altri|di più)|meer (weergeven|laden|tonen)|(показать|загрузить) (ещё|еще|больше)|もっと見る|さらに表示|(显示|加载|查看|顯示)更多|더 ?보기)$/,
  /** What can be done with a reply once it has ended. Retry is left out, because it also comes with a failure. */
  replyAction: /\b(copy|like|dislike|thumbs?|feedback|(good|bad) (response|answer)|upvote|regenerate|read aloud)\b/,
};

/** Tested on a control's label as it is written. */
export const labels = {
  stop: /^\W*stop( (generat|respon|stream|repl|answer)\w*)?\W*$/i,
  startsWithStop: /^\W*stop\b/i,
  remove: /remove|delete|close|cancel|[×✕✖]|^x$/i,
};

/** Tested on a CSS selector: of several that match a control, one that names its purpose is likeliest to last. */
export const selectorWords = {
  input_box: /composer|prompt|chat|message/i,
  send_button: /send|submit/i,
  new_chat: /new|create|start|neu|nuev|nouv|nuov|nov|нов|新|새/i,
  spinner: /stop|square|load|typing|spinner|busy|processing|progress|dots|skeleton|shimmer/i,
};

/** An unsplit attribute name, other than `data-…`, that may say who wrote a turn. */
export const authorAttribute = /^(from|sender|author|is[-_]?(user|bot|assistant))$/;

/** Words for a turn's author in tags, classes and attributes. */
export const authorWords = {
  /** For an element that is known to be a turn. */
  loose: {
    user: /\b(user|human|you|me|mine|own|self|outgoing|sent|query|prompt|question|request)\b/,
    assistant: /\b(assistant|ai|bot|chatbot|model|agent|incoming|received|response|reply|answer|completion)\b/,
  },
  /** Decides when `loose` words for both authors occur, as in `ai-chat-user-message`. */
  decisive: { user: /\b(user|human)\b/, assistant: /\b(assistant|bot)\b/ },
  /** For finding turns anywhere in a page. */
  hinted: {
    user: /\b(user|human|query|question|outgoing)\b/,
    assistant: /\b(assistant|bot|ai|response|answer|reply|incoming|markdown|prose)\b/,
  },
  /** The `hinted` words that leave no doubt. */
  explicit: { user: /\b(user|human)\b/, assistant: /\b(assistant|bot|ai|model response)\b/ },
  /** A quick test of an unsplit name for any `hinted` word. */
  any: /user|human|query|question|outgoing|assistant|bot|ai|response|answer|reply|incoming|markdown|prose/i,
  /** Utility classes such as `self-end`, `me-2` and `[&_.user]:x`, unsplit, which say nothing of the author. */
  misleading: /^(self-|me-\w+$|user-select|place-self|justify-self|align-self)|[[:]/,
};

/** Words in tags, ids and classes for what an element is. */
export const elementWords = {
  turn: /\b(assistant|bot|ai|user|human) (message|turn|response|reply)\b|\b(message|from) (assistant|bot|user)\b|\b(artifact|canvas)\b/,
  notTurn:
    /\b(avatar|icon|button|actions?|menu|name|label|profile|select|footer|header|input|toolbar|feedback|settings|info|suggestions?|examples?)\b/,
  notice: /\b(error|alert|toast|banner|warning|notice|notification|suggestions?|follow ?ups?|disclaimer)\b/,
  code: /\bcode\b/,
  codeBlock: /\bcode ?block\b/,
};

/** What a class or attribute tells about how long a selector that uses it will go on matching. */
export const featureWords = {
  descriptive:
    /\b(user|human|assistant|bot|ai|model|message|msg|turn|reply|response|answer|query|question|prompt|bubble|send|submit|stop|composer|input|editor|chat)\b/,
  author: /\b(user|human|assistant|bot|ai|send|stop)\b/,
  state:
    /\b(active|focus(ed)?|hover(ed)?|selected|current|open|closed|disabled|enabled|empty|blank|first|last|latest|newest|top|middle|bottom|odd|even|new(?! (chat|conversation|session|thread))|streaming|pending|running|done|completed?|finished|(un)?stable|animated?|animation|fade|enter|appear|visible|hidden|dirty|touched|pristine|(in)?valid|ng|has|is(?! (user|bot|ai|assistant|me|own))|dark|light)\b/,
  busy: /\b(loading|typing|busy|generating|thinking)\b/,
  /** An unsplit class of Tailwind or Bootstrap. */
  utility:
    /^-?((flex|grid|block|inline|relative|absolute|fixed|sticky|group|peer|contents|truncate|border|rounded|shadow|grow|shrink|transition|outline|ring|container|row|col|clearfix|antialiased|italic|underline)($|-)|([mp][trblxyse]?|[whzd]|min|max|size|gap|space|text|font|bg|items|justify|self|place|align|overflow|whitespace|break|leading|tracking|opacity|cursor|pointer|select|duration|delay|ease|inset|left|right|resize|order|fill|stroke|from|to|scroll|backdrop|translate|scale|origin|float|basis|wrap)-)/,
  generic: /^(left|right|start|end|text|content|item|wrapper|box|card|inner|outer|body|main)$/i,
  /** An unsplit attribute name whose value differs from turn to turn, or over time. */
  volatile: /^data-(.*-)?(state|status|id|key|index|time|timestamp|placeholder|v-\w+|value|text|content|theme)$/,
};

/** How a reply's markup says that it is still being written. */
export const streamingWords = {
  attributes: ["streaming", "data-streaming", "data-is-streaming", "data-generating", "aria-busy"],
  states: ["streaming", "generating", "running", "incomplete", "in_progress", "in-progress"],
  classes: ["streaming", "generating"],
  /** Tested on the class attribute as it is written. */
  negated: /\b(not?|done|after)[-_]+(streaming|generating)/,
};

/** Tested on visible text: "Thinking…", "Sent", a time of day. */
export const statusText =
  /^[\s.…•●·]*$|^(\w )?(thinking|typing|loading|processing|generating|searching|working|sending|sent|delivered|just now)[\s\d.…s]*$|\p{L}ing\b.*(\.{3}|…)$|is typing|^\d{1,2}:\d\d(:\d\d)?( ?[ap]m)?$/iu;

/** Page furniture, where neither the thread nor, as a rule, the composer is. */
export const peripheral = "nav, aside, [role=navigation], [role=complementary], [role=banner], [role=search]";

/** Cloudflare's interstitial. Its `/challenge-platform/` script loads on healthy pages too, so that proves nothing. */
export const challengePage = {
  title: /^(Just a moment|Attention Required)/,
  selector: "#challenge-form, #challenge-running, #challenge-stage, #cf-challenge-running",
};
