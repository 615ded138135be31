// Models, effort levels, tools and temporary chats, on pages that keep each choice switched on as real sites do.
import { describe, expect } from "vitest";
import { serveCase } from "../support/cases/serve";
import { sharedApp } from "../support/shared-app";

const { bridge, test } = sharedApp();

/** Submenus for more models and for the effort, ticked tools, and a temporary mode whose sign goes at Send. */
const submenus = {
  layout: "claude",
  setUp({ $, add }) {
    const state = (window.state = { model: "Nova", effort: "Low", "Web search": false, Research: false });
    add($("fieldset"), '<button data-testid="model-selector-dropdown" id="picker">Nova</button>');
    add($("fieldset"), '<button data-testid="chat-input-attach" id="plus">+</button>');
    add($("main"), '<button aria-label="Use incognito" id="ghost">ghost</button>');
    const menus = () => [...document.querySelectorAll("[role=menu]")];
    const menu = (html) => add(document.body, `<div role="menu">${html}</div>`);
    const radios = (key, ...names) =>
      names
        .map(
          (name) => `<div role="menuitemradio" data-key="${key}" aria-checked="${state[key] === name}">${name}</div>`,
        )
        .join("");
    const opener = (id, text) => `<div role="menuitem" aria-haspopup="menu" id="${id}">${text}</div>`;
    const box = (name) => `<div role="menuitemcheckbox" aria-checked="${state[name]}">${name}</div>`;
    addEventListener("keydown", ({ key }) => key === "Escape" && menus().at(-1)?.remove());
    addEventListener("click", ({ target }) => {
      const { id, role, dataset, textContent } = target;
      if (id === "picker")
        menu(radios("model", "Nova", "Spark") + opener("effort", "Effort") + opener("more", "Weitere"));
      if (id === "more") menu(radios("model", "Nova 2") + opener("old", "Ältere"));
      if (id === "old") menu(radios("model", "Nova 1"));
      if (id === "effort") menu(radios("effort", "Low", "High"));
      if (id === "plus") menu(box("Web search") + box("Research"));
      if (id === "ghost") state.temporary = !state.temporary;
      if (id === "ghost") target.ariaLabel = state.temporary ? "Exit incognito" : "Use incognito";
      if (id === "go") $("#ghost")?.remove();
      if (dataset.key) state[dataset.key] = textContent;
      if (role === "menuitemcheckbox" && textContent !== "Research") state[textContent] = !state[textContent];
      if (/^menuitem./.test(role)) for (const open of menus()) open.remove();
      $("#picker").textContent = state.model;
    });
  },
  answer({ say }) {
    const { model, effort, temporary, "Web search": search } = window.state;
    return say([model, effort, search && "search", temporary && "temporary"].filter(Boolean).join(", "));
  },
};

/** An effort slider, a tool that shows as a chip, and a turn that names its model. */
const slider = {
  layout: "chatgpt",
  setUp({ $, add }) {
    const levels = ["Light", "Medium", "High"];
    add($("form"), '<button type="button" data-codex-intelligence-trigger id="picker">Medium</button>');
    add($("form"), '<button type="button" id="composer-plus-btn">+</button>');
    const level = () => levels.indexOf($("#picker").textContent);
    const menu = (html) => add(document.body, `<div role="menu">${html}</div>`);
    addEventListener("keydown", ({ key, target }) => {
      if (key === "Escape") $("[role=menu]")?.remove();
      const next = target.id === "power" && levels[level() + (key === "ArrowLeft" ? -1 : key === "ArrowRight" ? 1 : 0)];
      if (!next) return;
      $("#picker").textContent = next;
      target.firstChild.ariaValueNow = level();
    });
    addEventListener("click", ({ target }) => {
      $("[role=menu]")?.remove();
      if (target.id === "picker")
        menu(
          `<div role="menuitem" id="power" tabindex="-1"><span role="slider" aria-valuenow="${level()}">-o-</span></div>`,
        );
      if (target.id === "composer-plus-btn") menu('<div role="menuitem" id="deep">Deep research</div>');
      if (target.id === "deep")
        add($("form"), '<button type="button" class="__composer-pill" id="chip">Research</button>');
      if (target.id === "chip") target.remove();
    });
  },
  async answer({ $, startReply, write, finish }) {
    const turn = startReply();
    turn.firstChild.dataset.messageModelSlug = "nova-mini";
    await write(turn, $("#picker").textContent + ($("#chip") ? ", research" : ""));
    finish(turn);
  },
};

async function site(name, page, onTestFinished) {
  const base_url = await serveCase(page, onTestFinished);
  bridge.configure(name, { extends: page.layout, base_url, min_interval_ms: 0 });
  return async (...args) => JSON.parse((await bridge.run(["ask", "-t", name, "--json", ...args])).stdout)[0];
}
const names = (list) => list.map(({ name, current }) => name + (current ? "*" : ""));

describe.concurrent("a prompt's choices", () => {
  test("are listed from every submenu", async ({ onTestFinished }) => {
    const ask = await site("listed", submenus, onTestFinished);
    const { models, efforts, tools, temporary } = await bridge.json(["models", "-t", "listed"]);
    expect([...[models, efforts, tools].map(names), temporary]).toEqual([
      ["Nova*", "Spark", "Nova 2", "Nova 1"],
      ["Low*", "High"],
      ["search", "research"],
      true,
    ]);
    expect(await bridge.ok(["models", "-t", "listed"])).toMatch(/--model +Nova +in use/);
    expect(await ask("Hi")).toMatchObject({ text: "Nova, Low", model: "Nova" });
  });

  test("hold for one prompt, except for the model", async ({ onTestFinished }) => {
    const ask = await site("once", submenus, onTestFinished);
    const chosen = await ask("Hi", "--model", "nova 1", "--effort", "high", "--tool", "search");
    expect(chosen).toMatchObject({ text: "Nova 1, High, search", model: "Nova 1" });
    expect(await ask("Again")).toMatchObject({ text: "Nova 1, Low", model: "Nova 1" });
  });

  test("send nothing when one isn't offered or doesn't take", async ({ onTestFinished }) => {
    const ask = await site("refused", submenus, onTestFinished);
    const failure = (code, words) => ({ sent: false, error: { code, message: expect.stringContaining(words) } });
    expect(await ask("Hi", "--effort", "max")).toMatchObject(failure("E014", "Choose from: Low, High."));
    expect(await ask("Hi", "--tool", "paint")).toMatchObject(failure("E014", "Choose from: search, research."));
    expect(await ask("Hi", "--effort", "High", "--tool", "research")).toMatchObject(failure("E011", "research on"));
    expect(await ask("Hi")).toMatchObject({ text: "Nova, Low" });
  });

  test("work a slider and a chip, and the turn's own model is recorded", async ({ onTestFinished }) => {
    const ask = await site("slider", slider, onTestFinished);
    expect((await ask("Hi", "--effort", "max")).error.message).toContain("Choose from: Light, Medium, High.");
    const chosen = await ask("Hi", "--effort", "high", "--tool", "research");
    expect(chosen).toMatchObject({ text: "High, research", model: "nova-mini" });
    const { turns } = await bridge.json(["history", "show", chosen.conversation_id]);
    expect(turns.at(-1)).toMatchObject({ model: "nova-mini" });
    expect(await ask("Again")).toMatchObject({ text: "Medium" });
  });

  test("leave nothing of a temporary chat in the archive or the jobs", async ({ onTestFinished }) => {
    const ask = await site("private", submenus, onTestFinished);
    await ask("Ordinary");
    const reply = await ask("Zanzibar", "--temporary");
    expect(reply).toMatchObject({ status: "complete", text: "Nova, Low, temporary" });
    expect(reply.conversation_id).toBeUndefined();
    expect(await ask("Zanzibar again", "--temporary", "--tool", "paint")).toMatchObject({ sent: false });
    expect(await ask("Later", "--new")).toMatchObject({ text: "Nova, Low", conversation_id: expect.any(String) });
    expect(await bridge.ok(["jobs", "--json"])).not.toContain("Zanzibar");
    expect(await bridge.ok(["history", "list", "--json"])).not.toContain("Zanzibar");
  });
});
