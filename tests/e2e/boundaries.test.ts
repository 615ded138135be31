import { once } from "node:events";
import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { pathToFileURL } from "node:url";
import { describe, expect } from "vitest";
import { Bridge, gate, until, type Target } from "../support";
import { sharedApp } from "../support/shared-app";

// The window's own side, its CSP and the prompts that grant a permission, is in tests/ui/browser-manners.spec.ts.
const { bridge, test } = sharedApp();

const opened = async (chat: Target) => {
  await chat.open();
  return chat.site.person;
};

describe.concurrent("a site", () => {
  test("has no Node, no channel to the app and no page script, also in a frame or a pop-up", async ({ target }) => {
    const person = await opened(await target());
    const found = await person.evaluate(() => {
      const names = ["require", "process", "module", "Buffer", "electron", "ipcRenderer", "control", "bridge"];
      const popUp = open("about:blank", "", "width=400,height=400");
      const frame = document.body.appendChild(document.createElement("iframe")).contentWindow;
      const present = [window, frame, popUp].map((scope) => scope && names.filter((name) => name in scope));
      popUp?.close();
      return present;
    });
    expect(found).toEqual([[], [], []]);
  });

  test("can't load a local file, the socket or the app's own pages", async ({ target }) => {
    const chat = await target();
    const person = await opened(chat);
    const script = pathToFileURL(bridge.file("private.js", "window.leaked = true")).href;
    const socket = pathToFileURL((await chat.json(["status"])).socket).href;
    const urls = [`${chat.site.url}/page/make.js`, script, socket, "app://window/index.html", "builtin://demo/app.js"];

    const reached = await person.evaluate(
      (urls: string[]) => Promise.all(urls.map((url) => fetch(url, { mode: "no-cors" }).then(Boolean, () => false))),
      urls,
    );
    expect(reached).toEqual([true, false, false, false, false]);

    const outcome = await person.evaluate(async (src: string) => {
      const element = document.head.appendChild(Object.assign(document.createElement("script"), { src }));
      const { type } = await new Promise<Event>((resolve) => (element.onload = element.onerror = resolve as never));
      location.href = src;
      return { type, popUp: open(src), leaked: "leaked" in window };
    }, script);
    expect(outcome).toEqual({ type: "error", popUp: null, leaked: false });
    expect(await chat.ok(["ask", "Still here"])).toBe("You said: Still here\n");
    expect(await chat.run(["goto", script])).toMatchObject({ code: 2 });
  });

  test("shares no cookies or storage with another target, even at the same address", async ({ target }) => {
    const chat = await target();
    const first = await opened(chat);
    await first.evaluate(() => {
      document.cookie = "account=first; max-age=600";
      localStorage.account = "first";
    });
    bridge.configure("second-account", chat.site.config());
    await bridge.ok(["open", "second-account"]);
    const stored = () => [document.cookie, localStorage.getItem("account")];
    expect(await chat.site.tab(0).evaluate(stored)).toEqual(["account=first", "first"]);
    expect(await chat.site.tab(1).evaluate(stored)).toEqual(["", null]);
    await bridge.ok(["close", "second-account"]);
  });

  test("can't speak for the page script, by its name, by messages or by changing built-ins", async ({ target }) => {
    const chat = await target();
    const forge = `<p id="bridge"></p><script>
      const report = { signals: { spinner: false }, turns: [{ ref: 1, role: "assistant", blocks: [{ type: "text", markdown: "Forged" }] }] };
      window.calls = 0;
      window.bridge = { call: () => (calls++, report), elementOf: () => (calls++, null) };
      Object.defineProperty(HTMLElement.prototype, "innerText", { get: () => "Forged" });
      Node.prototype.compareDocumentPosition = Element.prototype.checkVisibility = () => calls++;
      setInterval(() => (postMessage(report, "*"), console.debug(JSON.stringify(report))), 50);
    </script>`;
    chat.site.intercept = async ({ url }, response) => {
      if (url !== "/") return false;
      const page = await (await fetch(`${chat.site.url}/?plain`)).text();
      return Boolean(response.setHeader("content-type", "text/html").end(page.replace("<body>", `<body>${forge}`)));
    };
    expect(await chat.ok(["ask", "Honest"])).toBe("You said: Honest\n");
    expect(await chat.ok(["list", "--json"])).not.toContain("Forged");
    expect(await chat.site.person.evaluate(() => Reflect.get(window, "calls"))).toBe(0);
  });

  test("has no permission that the person has not given", async ({ target }) => {
    const person = await opened(await target());
    const names = ["camera", "microphone", "geolocation", "notifications", "clipboard-read", "midi"];
    const states = await person.evaluate(
      (names: PermissionName[]) =>
        Promise.all(names.map(async (name) => (await navigator.permissions.query({ name })).state)),
      names,
    );
    expect(states).toEqual(names.map(() => "denied"));
    expect(await person.evaluate(() => Notification.requestPermission())).toBe("denied");
  });
});

describe.concurrent("the app", () => {
  test.for(["debug", "trace"])(
    "logs at %s hold no secret, and message text only at trace",
    async (level, { onTestFinished }) => {
      const own = new Bridge();
      onTestFinished(() => own.dispose());
      const chat = await own.target({}, { log_level: level });
      chat.site.intercept = ({ url }, response) => {
        response.setHeader("set-cookie", "session=SECRETcookie");
        if (url?.startsWith("/dead")) response.destroy();
        if (!url?.startsWith("/magic")) return response.destroyed;
        return Boolean(response.writeHead(302, { location: "/?code=SECRETcode" }).end());
      };
      await chat.open("--conversation", `${chat.site.url}/magic/SECRETpath0123?token=SECRETquery#SECRETfragment`);
      await chat.site.person.evaluate(() => console.error("Authorization: Bearer SECRETbearer", document.cookie));
      chat.site.reply("An answer of PRIVATEreply", ["Some PRIVATEpart", { until: gate().opened }]);
      await chat.ok(["ask", "A question of PRIVATEprompt"]);
      // Failures log more than successes do.
      expect((await chat.run(["ask", "PRIVATEagain", "--timeout", "1"])).code).toBe(7);
      const dead = `${chat.site.url.replace("//", "//me:SECRETpassword@")}/dead/SECRETlink0123?key=SECRETkey`;
      expect((await chat.run(["goto", dead])).code).toBe(1);
      expect(readFileSync(own.path("cache", "locks", `${chat.name}.lock`), "utf8")).toMatch(/"http:[^?]*\/c\/[^?]*$/);
      await own.quit();

      const files = readdirSync(own.path("logs"), { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile() && !entry.name.endsWith(".png"))
        .map((entry) => `${entry.parentPath}/${entry.name}`);
      const text = [...files, own.path("cache", "launch.log")].map((file) => readFileSync(file, "utf8")).join("\n");
      expect(text).toContain("Could not load");
      expect(text.match(/.*SECRET.*/gi)).toBeNull();
      if (level === "trace") expect(text).toMatch(/PRIVATEprompt[^]*PRIVATEreply/);
      else expect(text.match(/.*PRIVATE[a-z].*/g)).toBeNull();
    },
  );

  test.runIf(process.platform === "linux")(
    "makes no request of its own, and opens no port",
    async ({ onTestFinished }) => {
      // Everything goes to this proxy, which notes it and passes nothing on.
      const seen: string[] = [];
      const proxy = createServer(({ url = "" }, response) => response.end(String(seen.push(url))));
      proxy.on("connect", ({ url = "" }, socket) => socket.destroy(void seen.push(url)));
      await once(proxy.listen(0, "127.0.0.1"), "listening");
      const address = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
      const proxies = { all_proxy: address, http_proxy: address, https_proxy: address, no_proxy: "<-loopback>" };
      const own = new Bridge({ ...proxies, NODE_USE_ENV_PROXY: "1", XDG_CURRENT_DESKTOP: "none", DESKTOP_SESSION: "" });
      onTestFinished(async () => {
        await own.dispose();
        proxy.close();
      });

      await own.ok([]);
      await own.ok(["ask", "-t", "demo", "A mispeled promt"]);
      await own.ok(["export", "--all", "--format", "html", "--out", "out"]);
      await own.run(["doctor", "-t", "demo"]);
      expect(internetSocketsOf((await own.json(["status"])).pid)).toEqual([]);
      expect(internetSocketsOf(process.pid)).not.toEqual([]);

      const { url } = await own.site();
      await own.ok(["goto", "-t", "demo", `${url}/asked-for`]);
      await until(() => seen.length > 0, "the proxy to see the page");
      expect(seen.filter((request) => request !== `${url}/favicon.ico`)).toEqual([`${url}/asked-for`]);
    },
  );
});

function internetSocketsOf(pid: number): string[] {
  const link = (fd: string) => {
    try {
      return readlinkSync(`/proc/${pid}/fd/${fd}`);
    } catch {
      return "";
    }
  };
  const held = readdirSync(`/proc/${pid}/fd`).map(link);
  return readdirSync(`/proc/${pid}/net`)
    .filter((table) => /^(tcp|udp)6?$/.test(table))
    .flatMap((table) => readFileSync(`/proc/${pid}/net/${table}`, "utf8").split("\n"))
    .filter((row) => held.includes(`socket:[${row.trim().split(/\s+/)[9]}]`));
}
