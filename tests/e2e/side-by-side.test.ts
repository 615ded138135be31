import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { gate, isAlive, until } from "../support";
import { startAgent } from "../support/agent";
import { appWithKeyboard } from "../support/keyboard";

const long = Boolean(process.env.BRIDGE_TEST_LONG);
const [scripts, followUps] = long ? [8, 10] : [2, 3];
const seed = Number(process.env.BRIDGE_TEST_SEED ?? 14);

/** A series of whole numbers below a limit. Each actor has its own, so that their timing doesn't change what they draw. */
function dice(actor: number) {
  const rolls = fc.sample(fc.noBias(fc.nat()), { seed: seed * 100 + actor, numRuns: 5000 });
  let next = 0;
  return (below: number) => rolls[next++ % rolls.length] % below;
}

const ownerOf = (prompt: string) => prompt.split(" ")[0];
const replyTo = (prompt: string, target: string) => `On ${target}, the answer to ${prompt} ends here.`;

test.skipIf(process.platform !== "linux")(
  "scripts, agents and a person who types share two sites through two crashes",
  async () => {
    const app = await appWithKeyboard();
    const { bridge } = app;
    const agents = await Promise.all([startAgent(bridge, "--isolated"), startAgent(bridge, "--isolated")]);
    let over = false;
    onTestFinished(async () => {
      over = true;
      await Promise.all(agents.map((agent) => agent.close()));
      await app.dispose();
    });

    // Once a crash is due, the sessions' replies stop half-way until it has come, so that it always meets work in flight.
    const [siteRoll, total] = [dice(0), (scripts + agents.length) * (followUps + 1) * 2];
    const crashes = [20, 55].map((percent) => ({ after: (total * (percent + siteRoll(15))) / 100, ...gate() }));
    let [crashed, received] = [0, 0];
    const isCrashDue = () => received > crashes[crashed]?.after;
    const respondAs = (target: string) => (prompt: string) => {
      const inSession = ownerOf(prompt) !== "plain";
      if (inSession) received++;
      const halt = inSession && isCrashDue() ? { until: crashes[crashed].opened } : { pause: siteRoll(800) };
      return [replyTo(prompt, target).slice(0, 20), halt, replyTo(prompt, target).slice(20)];
    };
    const shared = await bridge.target({ respond: respondAs("left"), editor: "prosemirror" }, {}, "left");
    const other = await bridge.target({ respond: respondAs("right"), transport: "websocket" }, {}, "right");
    const sites = { left: shared.site, right: other.site };
    await other.open();
    await shared.open();

    const asked = new Set<string>();
    /** Asks as a careful caller does: again only where nothing was sent, and by its id where a reply was lost. */
    async function converse(prompt: string, targets: string[], caller) {
      if (over) throw new Error("The test has ended");
      asked.add(prompt);
      const crashedBefore = crashed;
      const { id, replies } = await caller.ask(prompt, targets);
      expect(replies.map(({ target }) => target)).toEqual(targets);
      const unsent = [];
      for (let reply of replies) {
        const { target, error, sent } = reply;
        const [about, whole] = [`${prompt} on ${target}: ${JSON.stringify(reply)}`, replyTo(prompt, target)];
        if (error) {
          expect(crashed, `Only a crash may fail ${about}`).toBeGreaterThan(crashedBefore);
          expect(["E002", "E012"], about).toContain(error.code);
          expect(whole.startsWith(reply.text), about).toBe(true);
          if (sent) reply = await caller.wait(id, target);
          else unsent.push(target);
          if (!sent) expect(sites[target].prompts, about).not.toContain(prompt);
          // A crash between our record and the press of Send leaves a prompt that only may have gone.
          if (!sites[target].prompts.includes(prompt) && reply.error) continue;
          if (reply.error && crashed > crashedBefore + 1) reply = await caller.wait(id, target);
        }
        expect(reply, `${about}, then ${JSON.stringify(reply)}`).toMatchObject({ status: "complete", text: whole });
      }
      if (unsent.length > 0) await converse(prompt, unsent, caller);
    }

    /** A command that a crash cuts off before it has any reply prints an error in their place. */
    async function command(args: string[], targets: string[]) {
      const { code, stdout, stderr } = await bridge.run([...args, "-t", targets.join(), "--json"]);
      const printed = JSON.parse(stdout || "null");
      const replies = Array.isArray(printed) ? printed : failedOn(targets, printed?.error ?? { code: stderr });
      expect(code === 0, stderr).toBe(replies.every(({ status }) => status === "complete"));
      return { id: replies[0].job_id, replies };
    }
    const failedOn = (targets, error) => targets.map((target) => ({ target, sent: false, text: "", error }));
    const script = (...flags: string[]) => ({
      ask: (prompt, targets) => command(["ask", ...flags, prompt], targets),
      wait: async (id, target) => (await command(["wait", id], [target])).replies[0],
    });

    function agentCaller(agent, roll) {
      async function settle(tool: string, args, targets: string[]) {
        let result = (await agent.call(tool, { ...args, wait_seconds: roll(4) }, { timeout: 120_000 }))
          .structuredContent;
        const handle = args.handle ?? result.handle;
        // A wait that a crash cuts off says to retry.
        while (handle && (result.status === "pending" || (!result.replies && result.error.retry && !over)))
          result = (await agent.call("wait", { handle, target: args.target, wait_seconds: 20 })).structuredContent;
        return { id: result.handle, replies: result.replies ?? failedOn(targets, result.error) };
      }
      return {
        ask: (prompt, targets) => settle("ask", { prompt, targets }, targets),
        wait: async (handle, target) => (await settle("wait", { handle, target }, [target])).replies[0],
      };
    }

    const callers = [
      ...Array.from({ length: scripts }, (_, index) => ({
        name: `script${index}`,
        ...script("--session", `script${index}`),
      })),
      ...agents.map((agent, index) => ({ name: `agent${index}`, ...agentCaller(agent, dice(index + 1)) })),
    ];
    let working = true;
    const sessions = Promise.all(
      callers.map(async (caller) => {
        for (let turn = 0; turn <= followUps; turn++)
          await converse(`${caller.name} ${turn}`, ["left", "right"], caller);
      }),
    ).finally(() => (working = false));

    let [plainAsks, personLeft] = [0, false];
    async function askInThePersonsPane() {
      for (const roll = dice(3); !personLeft; await sleep(roll(1500))) {
        await converse(`plain ${plainAsks}`, ["left"], script());
        plainAsks++;
      }
    }

    /** The draft lives in the page and ends with it, so it is checked before each crash, and at the end. */
    async function typeUntil(isTime: () => boolean, roll) {
      const tab = await app.clickComposer(shared);
      const draft = async () => (await tab.sees()).draft;
      const asksBefore = plainAsks;
      const isDone = () => over || (isTime() && plainAsks > asksBefore + 1);
      let typed = "";
      do {
        const keys = Array.from({ length: 2 + roll(8) }, () => (roll(6) ? "ABCDEFGHIJ"[roll(10)] : "BackSpace"));
        await app.press("--delay", "60", ...keys);
        typed = keys.reduce((text, key) => (key === "BackSpace" ? text.slice(0, -1) : text + key), typed);
        // The next keys come as soon as a prompt is seen in the composer, or else at some moment after it is due.
        const [pauseEnds, pounces] = [Date.now() + 3000 + roll(3000), roll(2) === 0];
        const resumes = async () => Date.now() > pauseEnds || (pounces && (await draft())?.startsWith("plain"));
        await until(async () => isDone() || resumes(), "the pause to end");
      } while (!isDone());
      await expect.poll(draft, { timeout: 30_000 }).toBe(typed);
    }

    async function person() {
      const roll = dice(4);
      for (const crash of crashes) {
        const pid = await bridge.pid();
        await typeUntil(isCrashDue, roll);
        process.kill(pid, "SIGKILL");
        crashed++;
        await until(() => !isAlive(pid), "the app to die");
        crash.open();
        await bridge.ok(["open", shared.name]);
      }
      await typeUntil(() => !working, roll);
      personLeft = true;
    }

    await Promise.all([sessions, askInThePersonsPane(), person()]);

    for (const { prompts, log } of Object.values(sites)) {
      expect(prompts.filter((prompt, index) => !asked.has(prompt) || prompts.indexOf(prompt) !== index)).toEqual([]);
      const threads = Object.values(Object.groupBy(log, ({ conversationId }) => conversationId));
      const owners = threads.map((thread) => [...new Set(thread.map(({ text }) => ownerOf(text)))].join());
      expect(owners.filter((owner) => owner !== "plain").sort()).toEqual(callers.map(({ name }) => name).sort());
    }
  },
  long ? undefined : 300_000,
);
