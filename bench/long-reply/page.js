// A chat page that is as thrifty as real ones get: once a frame, it renders only the block that is being written.
import { micromark } from "micromark";
import { gfm, gfmHtml } from "micromark-extension-gfm";

const [thread, box, stop] = ["thread", "box", "stop"].map((id) => document.getElementById(id));
const add = (parent, className) => parent.appendChild(Object.assign(document.createElement("div"), { className }));

async function send() {
  const prompt = box.value;
  box.value = "";
  stop.hidden = false;
  add(thread, "turn user").textContent = prompt;
  const turn = add(thread, "turn");
  let [block, open, unread, frame] = [add(turn, "block"), "", "", 0];
  const draw = () => {
    frame = 0;
    open.split("\n\n").forEach((markdown, index) => {
      if (index > 0) block = add(turn, "block");
      block.innerHTML = micromark((open = markdown), { extensions: [gfm()], htmlExtensions: [gfmHtml()] });
    });
    scrollTo(0, document.body.scrollHeight);
  };
  const response = await fetch("/chat", { method: "POST", body: JSON.stringify({ prompt }) });
  for await (const piece of response.body.pipeThrough(new TextDecoderStream())) {
    const events = (unread + piece).split("\n\n");
    unread = events.pop();
    for (const event of events) open += event === "data: [DONE]" ? "" : JSON.parse(event.slice("data: ".length)).delta;
    frame ||= requestAnimationFrame(draw);
  }
  draw();
  stop.hidden = true;
  add(turn, "done").innerHTML = "<button>Copy</button>";
}

window.send = document.getElementById("go").onclick = send;
void fetch(`/viewport?width=${innerWidth}&height=${innerHeight}`);
