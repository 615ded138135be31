import { net, session } from "electron";

const waitMs = 8000;

/** Whether a server answers at this address, whatever it says. The request carries no cookie and follows no redirect. */
export function isReachable(url: string): Promise<boolean> {
  const { promise, resolve } = Promise.withResolvers<boolean>();
  const request = net.request({
    url,
    method: "HEAD",
    redirect: "manual",
    session: session.fromPartition("address-check"),
  });
  const timer = setTimeout(resolve, waitMs, false);
  request.on("response", () => resolve(true));
  request.on("redirect", () => resolve(true));
  request.on("error", () => resolve(false));
  request.end();
  return promise.finally(() => {
    clearTimeout(timer);
    request.abort();
  });
}
