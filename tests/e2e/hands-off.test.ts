import { describe, expect } from "vitest";
import { until } from "../support";
import { expectFailure } from "../support/expect-failure";
import { sharedApp } from "../support/shared-app";

const { test } = sharedApp();

/**
 * A page that keeps reporting whether a debugger listens, and leaves when told to. A debugger's console reads the stack
 * of an error that is logged, and with no debugger nothing does.
 */
const watchfulPage = `<!doctype html><title>Who are you?</title><label>Name <input></label><script>
  (async () => {
    for (;;) {
      let watched = false;
      Error.prepareStackTrace = () => (watched = true);
      console.debug(new Error());
      const next = await (await fetch("/report?" + watched)).text();
      if (next) return location.assign(next);
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
  })();
</script>`;

/** Puts the watchful page in front of the site until `pass` is called. `answer` says how the start page leads to it. */
function guard(site, answer) {
  const gatekeeper = { reports: [], passed: false, pass: () => (gatekeeper.passed = true) };
  site.intercept = ({ url }, response) => {
    if (url.startsWith("/report?")) {
      gatekeeper.reports.push(url.endsWith("true"));
      response.end(gatekeeper.passed ? "/" : "");
    } else if (url === "/account/login") response.writeHead(200, { "content-type": "text/html" }).end(watchfulPage);
    else if (url === "/" && !gatekeeper.passed) answer(response);
    else return false;
    return true;
  };
  return gatekeeper;
}

const toSignIn = (response) => response.writeHead(302, { location: "/account/login" }).end();
const toCheck = (response) =>
  response.writeHead(403, { "content-type": "text/html", "cf-mitigated": "challenge" }).end(watchfulPage);

describe.concurrent("nothing is attached", () => {
  test.for([{}, { login_url: "/account/" }])(
    "on a sign-in address (%j), and ask works straight after",
    async (config, { target }) => {
      const { site, run, ok, json } = await target({}, config);
      const gatekeeper = guard(site, toSignIn);
      expectFailure(await run(["ask", "Too early"]), "E002", "signed out");
      expect(await json(["status"])).toMatchObject({ state: "sign_in", healthy: true });
      await until(() => gatekeeper.reports.length > 5, "the page to report");
      expect(gatekeeper.reports).not.toContain(true);

      gatekeeper.pass();
      await until(() => site.openTabs > 0, "the chat to load");
      expect(await ok(["ask", "Now"])).toBe("You said: Now\n");
    },
  );

  test("unless a command works on that page", async ({ target }) => {
    const { site, ok } = await target();
    const gatekeeper = guard(site, toSignIn);
    await ok(["goto", site.url]);
    expect(await ok(["observe"])).toContain("Name");
    await until(() => gatekeeper.reports.at(-1), "the page to notice the debugger");
  });

  test("on a human check, which a prompt waits for while it clears by itself", async ({ target }) => {
    const { site, start } = await target();
    const gatekeeper = guard(site, toCheck);
    const asking = start(["ask", "Patient"]);
    await until(() => gatekeeper.reports.length > 20, "the check to run");
    expect(gatekeeper.reports.slice(-10)).not.toContain(true);
    gatekeeper.pass();
    expect(await asking.done).toMatchObject({ code: 0, stdout: "You said: Patient\n" });
  });

  test("on a check that never clears, and the error names login", async ({ target }) => {
    const { site, run } = await target({}, { timeouts: { page_load: 6 } });
    guard(site, toCheck);
    expectFailure(await run(["ask", "Stuck"]), "E011", "human check", "ai-cli-bridge login");
  });
});
