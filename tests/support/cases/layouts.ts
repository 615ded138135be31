const editor = (attributes: string, classes = "ProseMirror") =>
  `<div ${attributes} class="${classes} editor" contenteditable="true"><p><br></p></div>`;
const id = "5d1f0c3a-7b2e-4c55-9a10-2f6e8d4b7c01";

/**
 * The least markup that each preset recognises, and a site that has no preset. `{n}` is the exchange's number. A prompt
 * is written into `.said` and a reply into `.text`. `nested` puts the reply in the element that its prompt made.
 */
export const layouts = {
  chatgpt: {
    preset: "chatgpt",
    address: `/c/${id}`,
    body: `<main><div id="thread"></div><form onsubmit="return false"><div id="chips"></div><input type="file" id="upload-files" hidden>${editor('id="prompt-textarea"')}<span id="slot"></span></form></main>`,
    send: '<button id="go" data-testid="send-button">↑</button>',
    stop: '<button type="button" data-testid="stop-button">■</button>',
    prompt:
      '<section data-turn="user" data-testid="conversation-turn-u{n}"><div data-message-author-role="user" data-message-id="u{n}"><div class="whitespace-pre-wrap said"></div></div></section>',
    reply:
      '<section data-turn="assistant" data-testid="conversation-turn-a{n}"><div data-message-author-role="assistant" data-message-id="a{n}"><div class="markdown text"></div></div></section>',
    actions: '<div><button data-testid="copy-turn-action-button" aria-label="Copy">⧉</button></div>',
  },
  chatgptShell: {
    preset: "chatgpt",
    address: `/c/${id}`,
    body: `<main data-app-shell-active-page="true"><div id="thread"></div><form data-chatgpt-composer onsubmit="return false"><div data-composer-attachments id="chips"></div><input type="file" hidden>${editor("data-composer-markdown")}<div data-composer-trailing-controls="true"><span id="slot"></span></div></form></main>`,
    send: '<button type="submit" id="go" aria-label="Send">↑</button>',
    stop: '<button type="button" aria-label="Stop">■</button>',
    prompt:
      '<div data-turn-key="t{n}"><div data-chatgpt-search-unit-key="t{n}:user" data-chatgpt-search-message-ids="u{n}"><div data-user-message-bubble><div class="whitespace-pre-wrap said"></div></div></div></div>',
    reply:
      '<div data-chatgpt-search-unit-key="t{n}:assistant" data-chatgpt-search-message-ids="a{n}"><div data-conversation-role="assistant"><div data-markdown-text-style="assistant-message" class="text"></div></div></div>',
    nested: true,
    actions: '<div class="turn-action-controls"><button aria-label="Copy">⧉</button></div>',
  },
  claude: {
    preset: "claude",
    address: `/chat/${id}`,
    body: `<main><div id="thread" data-autoscroll-container></div><fieldset><div id="chips"></div><input type="file" data-testid="file-upload" hidden>${editor('data-testid="chat-input"')}<span id="slot"></span></fieldset></main>`,
    send: '<button id="go" data-testid="chat-input-send">↑</button>',
    stop: '<button data-testid="chat-input-stop">■</button>',
    prompt:
      '<div data-testid="transcript-row"><div data-cds="UserMessage" data-turn-key="u{n}"><div data-testid="user-message"><p class="whitespace-pre-wrap said"></p></div></div></div>',
    reply:
      '<div data-testid="transcript-row"><div data-testid="assistant-message" data-is-streaming="true" data-turn-key="a{n}"><div data-perf-reply-text class="standard-markdown text"></div></div></div>',
    actions:
      '<div data-cds="MessageActions"><button aria-label="Copy">⧉</button><button aria-label="Retry">↻</button></div>',
  },
  gemini: {
    preset: "gemini",
    address: "/app/1a2b3c4d5e6f7a8b",
    body: `<main><div id="thread"></div><input-area-v2><rich-textarea>${editor("", "ql-editor")}</rich-textarea><span id="slot"></span></input-area-v2></main>`,
    send: '<button id="go" class="send-button">↑</button>',
    stop: '<button class="send-button stop">■</button>',
    prompt:
      '<div class="conversation-container" id="c{n}"><user-query><div class="query-text"><p class="query-text-line said"></p></div></user-query></div>',
    reply: '<model-response><message-content><div class="markdown text"></div></message-content></model-response>',
    nested: true,
    actions:
      '<div class="response-footer complete"><message-actions><button aria-label="Copy">⧉</button></message-actions></div>',
  },
  deepseek: {
    preset: "deepseek",
    address: `/a/chat/s/${id}`,
    body: '<main><div id="thread"></div><textarea name="search" class="editor"></textarea><span id="slot"></span></main>',
    send: '<div role="button" id="go" class="ds-button--primary ds-button--circle">↑</div>',
    stop: '<div role="button"><svg width="12" height="12"><path d="M2 4.88h8v6H2z"/></svg></div>',
    prompt: '<div class="ds-message"><div class="ds-collapsible-text said"></div></div>',
    reply: '<div class="ds-message"><div class="ds-markdown ds-assistant-message-main-content text"></div></div>',
    actions: '<div><div role="button" aria-label="Copy">⧉</div></div>',
  },
  unknown: {
    address: "/t/81c2f07e4a",
    body: '<main><div id="thread"></div><div><div id="chips"></div><textarea class="editor" placeholder="Message"></textarea><span id="slot"></span></div></main>',
    send: '<button id="go" aria-label="Send">↑</button>',
    stop: '<button aria-label="Stop">■</button>',
    prompt: '<article class="row from-user"><div class="said"></div></article>',
    reply: '<article class="row from-bot"><div class="prose text"></div></article>',
    actions: '<div><button aria-label="Copy">⧉</button><button aria-label="Regenerate">↻</button></div>',
  },
};
