import { waitForFrames } from "../dom/layout";

const answerWithinMs = 5000;

/** Why the site's server gives no sound answer at this address, if it doesn't. Only the headers are asked for. */
export async function reach(address: string): Promise<string | undefined> {
  // A page of another origin, such as a sign-in page, may not ask, and it got here through the site anyway.
  if (!address.startsWith("http") || new URL(address).origin !== location.origin) return undefined;
  let forbidden = false;
  const noteViolation = () => (forbidden = true);
  addEventListener("securitypolicyviolation", noteViolation);
  try {
    const signal = AbortSignal.timeout(answerWithinMs);
    const { status } = await fetch(address, { method: "HEAD", cache: "no-store", redirect: "manual", signal });
    // 501 only says that the server doesn't do HEAD.
    return status >= 500 && status !== 501 ? `HTTP ${status}` : undefined;
  } catch {
    // The page's own policy may forbid the request, which says nothing about the server. That is told a moment later.
    await waitForFrames(2);
    return forbidden ? undefined : "no answer";
  } finally {
    removeEventListener("securitypolicyviolation", noteViolation);
  }
}
