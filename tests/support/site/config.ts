import { markupFor, type SitePart } from "./markup";
import type { SiteOptions } from "./options";

/** The spec's example config, with only `base_url` changed. */
export function specConfig(url: string) {
  return {
    schema_version: "1.0.0",
    ai_target: "claude",
    base_url: url,
    selectors: {
      input_box: "div[contenteditable='true']",
      send_button: "button[aria-label='Send Message']",
      message_blocks: "div.message-content",
      canvas_blocks: "div.artifact",
      spinner: "div.loading-spinner",
      image_blocks: "img.message-image",
      file_upload_input: "input[type='file']",
      upload_confirmation: ".file-attached",
      login_form: "form[aria-label='Sign in']",
      error_indicator: ".rate-limit,.error",
    },
    timeouts: { browser_launch: 30, page_load: 30, response_wait: 120, file_upload: 30, response_stability_ms: 2000 },
    log_level: "info",
  };
}

/** A config that names every part that the site has now. `selectors` and `timeouts` in `extra` are merged in. */
export function fullConfig(url: string, options: SiteOptions, extra: Record<string, unknown>) {
  const { shapes } = markupFor(options);
  const css = (part: SitePart, present: unknown = true) => (present ? `.${shapes[part].class}` : undefined);
  return {
    schema_version: "1.0.0",
    base_url: url,
    conversation_url: "/c/([\\w-]+)",
    message_id: options.messageIds === false ? undefined : "data-message-id",
    ...extra,
    timeouts: { ...(extra.timeouts as object) },
    selectors: {
      input_box: css("input"),
      send_button: css("send"),
      stop_button: css("stop", options.stopButton ?? true),
      spinner: css("spinner", options.spinner ?? true),
      done_marker: css("done", options.doneMarker ?? true),
      message_blocks: css("message"),
      user_blocks: css("userTurn"),
      thinking: css("thinking"),
      canvas_blocks: css("artifact"),
      image_blocks: css("image"),
      file_upload_input: css("fileInput"),
      upload_confirmation: css("file"),
      upload_busy: css("fileBusy", options.uploads?.progress ?? false),
      upload_remove: css("fileRemove", options.uploads?.removable ?? true),
      new_chat: css("newChat"),
      model_picker: css("picker", options.models ?? false),
      model_option: css("model", options.models ?? false),
      sidebar_links: css("link"),
      login_form: css("login"),
      human_check: "#human-check",
      error_indicator: `${css("limit")}, ${css("error")}`,
      ...(extra.selectors as object),
    },
  };
}
