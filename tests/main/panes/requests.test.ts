import { EventEmitter } from "node:events";
import { afterEach, expect, test, vi } from "vitest";
import { Requests } from "../../../src/main/panes/requests";

afterEach(() => vi.useRealTimers());

test("old requests are dropped on a site that makes them only during exchanges", () => {
  vi.useFakeTimers();
  const session = new EventEmitter();
  const requests = new Requests(session as never);
  for (let number = 1; number <= 50; number++) {
    const stopListening = requests.listen(Date.now());
    const request = { url: `http://127.0.0.1/chat/${number}`, postData: "the whole conversation" };
    session.emit("Network.requestWillBeSent", { requestId: String(number), type: "Fetch", request });
    session.emit("Network.loadingFinished", { requestId: String(number) });
    stopListening();
    vi.advanceTimersByTime(60_000);
  }
  expect(requests.since(0).map(({ path }) => path)).toEqual(["http://127.0.0.1/chat/50"]);
});
