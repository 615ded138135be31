const escape = (text) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

const fibonacci = `def fibonacci(count):
    a, b = 0, 1
    for _ in range(count):
        yield a
        a, b = b, a + b


print(list(fibonacci(10)))`;

function code(language, source) {
  const coloured = escape(source).replace(/\b(def|for|in|yield)\b/g, '<span class="keyword">$1</span>');
  const header = `<div class="code-header"><span class="code-language">${language}</span></div>`;
  return `<div class="code">${header}<pre><code class="language-${language}">${coloured}</code></pre></div>`;
}

function table(head, ...rows) {
  const row = (tag, cells) => `<tr>${cells.map((cell) => `<${tag}>${cell}</${tag}>`).join("")}</tr>`;
  return `<table><thead>${row("th", head)}</thead><tbody>${rows.map((cells) => row("td", cells)).join("")}</tbody></table>`;
}

const maths = (tex, markup, display = "inline") =>
  `<math display="${display}"><semantics><mrow>${markup}</mrow>` +
  `<annotation encoding="application/x-tex">${tex}</annotation></semantics></math>`;
const square = (letter) => `<msup><mi>${letter}</mi><mn>2</mn></msup>`;

function sunset() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 540, height: 300 });
  const pen = canvas.getContext("2d");
  const fill = (colour, path) => {
    pen.fillStyle = colour;
    pen.fill(new Path2D(path));
  };
  ["#7a6fd0", "#b583c9", "#ee9cab", "#ffc39a"].forEach((colour, band) => fill(colour, `M0 ${band * 50}h540V300H0z`));
  fill("#fff3d1", "M300 170a50 50 0 1 0 100 0a50 50 0 1 0-100 0");
  fill("#5b50a8", "M0 210Q120 110 270 200T540 180V300H0z");
  fill("#332d6e", "M0 260Q160 200 320 255T540 235V300H0z");
  return `<img class="picture" alt="A sunset over hills" src="${canvas.toDataURL()}">`;
}

const tasks = ["Sign in to a site", "Ask from the terminal", "Search the archive"];

/** Each topic's suggestion, the words that call for it, and its reply. */
export const topics = [
  {
    suggestion: "Write some code",
    words: /\b(code|function|python|script|program|fibonacci)\b/i,
    html: () =>
      `<p>This generator yields the first <code>count</code> Fibonacci numbers:</p>${code("python", fibonacci)}` +
      "<p>It keeps only <strong>two numbers</strong> in memory at a time.</p>",
  },
  {
    suggestion: "Compare in a table",
    words: /\b(table|compare|planets?)\b/i,
    html: () =>
      "<p>The four rocky planets, from the Sun outwards:</p>" +
      table(
        ["Planet", "Year (days)", "Moons"],
        ["Mercury", 88, 0],
        ["Venus", 225, 0],
        ["Earth", 365, 1],
        ["Mars", 687, 2],
      ),
  },
  {
    suggestion: "Show some maths",
    words: /\b(maths?|formula|equation|pythagoras)\b/i,
    html: () =>
      `<p>In a right triangle whose longest side is ${maths("c", "<mi>c</mi>")}:</p>` +
      maths("a^2 + b^2 = c^2", `${square("a")}<mo>+</mo>${square("b")}<mo>=</mo>${square("c")}`, "block") +
      "<p>So sides of 3 and 4 give a third side of 5.</p>",
  },
  {
    suggestion: "Make an artifact",
    words: /\b(artifact|checklist|canvas|to-?do)\b/i,
    html: () =>
      '<p>Here is a checklist, as an artifact of its own:</p><div class="artifact"><h2>Getting started</h2>' +
      `${tasks.map((task) => `<div><label><input type="checkbox"> ${task}</label></div>`).join("")}</div>`,
  },
  {
    suggestion: "Draw an image",
    words: /\b(image|picture|draw|photo|sunset)\b/i,
    html: () => `<p>Here is a sunset, drawn by this page:</p>${sunset()}`,
  },
];

/** Prompts that ask for one exact thing, and their replies. They get nothing else. */
const requests = [
  {
    words: /\bcount to (\d{1,3})\b/i,
    html: ([, last]) => `<p>${Array.from({ length: Number(last) }, (_, index) => index + 1).join(", ")}. Finis.</p>`,
  },
  {
    words: /\brendered Markdown\b/i,
    html: () =>
      "<p>I can't repeat Markdown, but here is some in <strong>bold</strong>:</p><ul><li>a list</li><li>code</li><li>a table</li></ul>" +
      code("python", "x = 1") +
      table(["A", "B"], [1, 2]),
  },
];

/** The reply's HTML. The same prompt and files always give the same reply. */
export function replyTo(prompt, files) {
  const request = requests.find(({ words }) => words.test(prompt));
  if (request) return request.html(request.words.exec(prompt));
  const all = /\b(everything|tour)\b/i.test(prompt);
  const chosen = topics.filter(({ words }) => all || words.test(prompt)).map((topic) => topic.html());
  const received = files.map(({ name, size }) => `<p>I received <code>${escape(name)}</code> (${size} bytes).</p>`);
  const quoted = Array.from(prompt.trim().replace(/\s+/g, " "));
  const greeting =
    `<p>Hello! You said: “${escape(quoted.slice(0, 120).join(""))}${quoted.length > 120 ? "…" : ""}”</p>` +
    "<p>I am a <strong>scripted demo</strong>, not a model. Ask me for:</p>" +
    "<ul><li>code, a table or maths</li><li>an artifact or an image</li><li>everything at once</li></ul>";
  return [...received, ...(chosen.length > 0 ? chosen : [greeting])].join("");
}
