/**
 * Rebuilds the page that a `verify` report kept for a failed check, and returns how many elements each part's selectors
 * match in it. `script` comes from `startPageScript`.
 */
export async function replay(script, { page: kept }, selectors) {
  const lists = Object.fromEntries(Object.entries(selectors).map(([part, css]) => [part, [css].flat()]));
  const { page, call } = await script.open("<body></body>", { selectors: lists, fallbacks: false });
  await page.evaluate((nodes) => {
    const path = [];
    for (const { depth, tag, attributes = {}, hidden } of nodes) {
      const parent = path[depth - 1];
      if (tag === "#text") parent.append("Text ");
      else if (tag === "#shadow-root") path[depth] = parent.attachShadow({ mode: "open" });
      else {
        // A report comes from a stranger, so nothing in it may run.
        const existing = { html: document.documentElement, body: document.body }[tag];
        const element = (path[depth] = existing ?? document.createElement(/^script$/i.test(tag) ? "div" : tag));
        for (const [name, value] of Object.entries(attributes))
          element.setAttribute(name, /^(on|src|href$|data$|http-equiv)/i.test(name) ? "" : value);
        if (hidden) element.style.display = "none";
        if (!existing) parent.append(element);
      }
    }
  }, kept.nodes);
  return (await call("examine", Object.keys(lists))).matches;
}
