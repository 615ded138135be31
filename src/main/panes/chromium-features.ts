const renderDocumentFixedIn = 147;

/**
 * The Chromium features that a host must turn off, given `process.versions.chrome` or the output of `chrome --version`.
 *
 * With RenderDocument, Chromium 146 creates our isolated world anew at each page load without dropping the old one, so a
 * pane's hundredth document starts with a hundred worlds. A version that can't be read is treated as affected.
 */
export function featuresToDisable(version: string): string[] {
  const major = Number(/(\d+)(\.\d+){3}/.exec(version)?.[1]);
  return major >= renderDocumentFixedIn ? [] : ["RenderDocument"];
}
