import { options } from "./make.js";

/** Posts a prompt and calls `onEvent` for each event of its reply. Resolves to the response's status and body. */
export function post(prompt, onEvent, signal) {
  let read = 0;
  const consume = (text) => {
    for (let end; (end = text.indexOf("\n\n", read)) !== -1; read = end + 2) {
      onEvent(JSON.parse(text.slice(read + "data: ".length, end)));
    }
  };
  return (options.transport === "xhr" ? byXhr : byFetch)(JSON.stringify(prompt), consume, signal);
}

async function byFetch(body, consume, signal) {
  const response = await fetch("/api/chat", { method: "POST", body, signal });
  let text = "";
  for await (const piece of response.body.pipeThrough(new TextDecoderStream())) {
    text += piece;
    if (response.ok) consume(text);
  }
  return { status: response.status, text };
}

function byXhr(body, consume, signal) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", "/api/chat");
    request.onreadystatechange = () => request.status === 200 && consume(request.responseText);
    request.onload = () => resolve({ status: request.status, text: request.responseText });
    request.onerror = request.onabort = reject;
    signal.onabort = () => request.abort();
    request.send(body);
  });
}
