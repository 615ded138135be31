import type { WebContents } from "electron";
import type { Device } from "../../shared/window";
import type { Questions } from "./questions";

const devices: Record<string, Device> = { audio: "microphone", video: "camera" };
// Always granted: every site's Copy button needs it, and Chromium allows it only after a click.
const clipboardWrite = "clipboard-sanitized-write";

function needsOf(permission: string, mediaTypes: readonly string[]): Device[] {
  if (permission === "clipboard-read") return ["clipboard"];
  return permission === "media" ? mediaTypes.flatMap((type) => devices[type] ?? []) : [];
}

const originOf = (url: string) => (URL.canParse(url) ? `${new URL(url).protocol}//${new URL(url).host}` : "");

/**
 * Asks before a site gets the microphone, the camera or the clipboard's contents, and denies all else. A yes lasts until
 * the pane closes; a no lasts until the next page, so that a site can't nag.
 */
export function askForPermissions(pane: WebContents, questions: Questions): void {
  const { session } = pane;
  const allowed = new Set<string>();
  const asked = new Map<string, Promise<boolean>>();
  let page = new AbortController();
  const leavePage = () => {
    page.abort();
    page = new AbortController();
    asked.clear();
  };
  pane.on("did-navigate", leavePage).once("destroyed", leavePage);

  const has = (origin: string, needs: Device[]) =>
    needs.length > 0 && needs.every((need) => allowed.has(`${origin} ${need}`));

  async function ask(origin: string, needs: Device[]): Promise<boolean> {
    const answer = await questions.ask({ kind: "permission", origin, wants: needs }, page.signal);
    if (answer !== "deny") for (const need of needs) allowed.add(`${origin} ${need}`);
    return answer !== "deny";
  }

  session.setPermissionCheckHandler(
    (contents, permission, origin, { mediaType }) =>
      permission === clipboardWrite ||
      (contents === pane && has(originOf(origin), needsOf(permission, mediaType ? [mediaType] : []))),
  );
  session.setPermissionRequestHandler((contents, permission, answer, details) => {
    if (permission === clipboardWrite) return answer(true);
    const origin = originOf(details.requestingUrl);
    const needs = needsOf(permission, ("mediaTypes" in details && details.mediaTypes) || []);
    if (contents !== pane || !origin || needs.length === 0) return answer(false);
    if (has(origin, needs)) return answer(true);
    const key = `${origin} ${needs.join()}`;
    const decision = asked.get(key) ?? ask(origin, needs);
    asked.set(key, decision);
    void decision.then(answer);
  });
}
