/** The least score at which a part that was found by meaning is acted on. */
export const minConfidence = 0.7;

/** What counts as an error banner on a site whose own markup for one is unknown. */
export const anyBanner = {
  selector: "[role=alert]:not([id*=announcer]), [class*=error-message]",
  text: "limit|error|fail|wrong|try again|too many|quota|unavailable|overloaded|could(n.t| not)|fehler|erreur|エラー|错误",
};
