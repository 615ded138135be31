import { describe, expect } from "vitest";
import { until } from "../support";
import { sharedApp } from "../support/shared-app";

const { test } = sharedApp();

const fromEnd = (site) =>
  site.person.evaluate(() => {
    const [{ scrollHeight, scrollTop, clientHeight }] = document.getElementsByClassName("scroller");
    return scrollHeight - scrollTop - clientHeight;
  });

/** The site estimates its rows' heights, and may itself stop short of its end. */
function stayAtEnd(site) {
  const toEnd = () => site.person.evaluate(() => void (document.getElementsByClassName("scroller")[0].scrollTop = 1e9));
  return until(async () => (await fromEnd(site)) < 40 || toEnd(), "the thread to stay at its end");
}

describe.concurrent("a thread that is only partly mounted", () => {
  test.for([
    { virtual: true },
    { virtual: true, messageIds: false },
    { virtual: true, debounceMs: 500 },
    { lazy: { page: 20, delayMs: 150 } },
    { virtual: true, lazy: { page: 20 } },
  ])("is listed whole and in order, and its scroll position is put back: %j", async (options, { target }) => {
    const { site, json, ok, open } = await target(options);
    const { url, turns } = site.seed("Long", 60);
    await open("--conversation", url);
    await site.shows("Answer 30");
    await stayAtEnd(site);
    expect((await site.person.sees()).messages).not.toContain("Question 1");

    expect(await json(["list"])).toMatchObject(turns.map(({ role, text }, index) => ({ index, role, preview: text })));
    expect(await ok(["extract", "0"])).toBe("Question 1\n");
    expect(await fromEnd(site)).toBeLessThan(40);
  });

  test("says that it is partial when the page jumps over some of its turns", async ({ target }) => {
    const { site, run, open } = await target({ virtual: true });
    await open("--conversation", site.seed("Long", 60).url);
    await site.shows("Answer 30");
    await stayAtEnd(site);
    await site.person.evaluate(() => {
      const [scroller] = document.getElementsByClassName("scroller");
      scroller.addEventListener("scroll", () => {
        if (scroller.scrollTop < scroller.scrollHeight / 2) scroller.scrollTop = 0;
      });
    });
    expect((await run(["list"])).stderr).toMatch(/partial|first turn/i);
  });

  test("says that it is partial when its start never loads", async ({ target }) => {
    const { site, run, open } = await target({ lazy: { page: 20, fail: true } }, { timeouts: { page_load: 10 } });
    await open("--conversation", site.seed("Long", 60).url);
    await site.shows("Answer 30");
    const { stdout, stderr } = await run(["list", "--json"]);
    expect(JSON.parse(stdout)).toHaveLength(20);
    expect(stderr).toMatch(/partial|first turn/i);
  });
});
