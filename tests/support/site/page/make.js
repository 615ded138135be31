const data = document.querySelector("script[type='application/json']");
export const boot = JSON.parse(data.textContent);
export const { options, markup } = boot;
data.remove();

// Kept out of the DOM, where it would give a redesign away.
const parts = new WeakMap();
const outermost = new WeakMap();

export const partOf = (element) => parts.get(element) ?? null;
export const all = (part) => [...document.getElementsByClassName(markup.shapes[part].class)];

/** The element with the wrappers that a redesign put around it: the node to insert or remove. */
export const outer = (element) => outermost.get(element) ?? element;

/** Gives an element the classes and attributes of a part. */
export function dress(element, part) {
  const shape = markup.shapes[part];
  element.classList.add(shape.class);
  const attributes = {
    ...shape.attributes,
    "data-testid": shape.testId,
    "aria-label": shape.label,
    [element.matches("input, textarea") ? "placeholder" : "data-placeholder"]: shape.placeholder,
  };
  for (const [name, value] of Object.entries(attributes)) if (value !== undefined) element.setAttribute(name, value);
  parts.set(element, part);
  return element;
}

/** Makes a part's element. Children that are not nodes or strings are left out. */
export function make(part, properties = {}, ...children) {
  const shape = markup.shapes[part];
  const element = Object.assign(dress(document.createElement(shape.tag), part), properties);
  element.append(...[shape.text, ...children].filter(Boolean).map(outer));
  if (shape.tag === "button" && shape.label) {
    element.innerHTML = '<svg width="12" height="12" aria-hidden="true"><circle cx="6" cy="6" r="5"/></svg>';
  }
  for (let count = 0; count < shape.wrappers; count++) {
    const wrapper = document.createElement("div");
    wrapper.append(outer(element));
    outermost.set(element, wrapper);
  }
  return element;
}

let queue = Promise.resolve();

/** Changes the page after the changes before it, as slowly as the options say. */
export function paint(change, slow = false) {
  queue = queue.then(async () => {
    if (slow && options.paintMs) await new Promise((resolve) => setTimeout(resolve, options.paintMs));
    if (options.framesOnly) await new Promise(requestAnimationFrame);
    change();
  });
  return queue;
}
