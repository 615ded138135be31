import { math } from "micromark-extension-math";

const dollar = "$".charCodeAt(0);
const [inline] = [math().text?.[dollar] ?? []].flat();

/**
 * A remark plug-in for `$x$`. It leaves prices alone, as in "$5 or $10": a formula has no space just inside its dollars
 * and no digit right after them.
 */
export function remarkDollarMath(this: { data(): object }): void {
  if (!inline) return;
  const guarded: typeof inline = {
    ...inline,
    tokenize(effects, ok, nok) {
      const start = this.now();
      const judge: typeof ok = (next) => {
        const source = this.sliceSerialize({ start, end: this.now() });
        const isPrice = /^\$\s|\s\$$/.test(source) || /\d/.test(String.fromCharCode(Math.max(next ?? 0, 0)));
        return isPrice ? nok(next) : ok(next);
      };
      return inline.tokenize.call(this, effects, judge, nok);
    },
  };
  const data: { micromarkExtensions?: unknown[] } = this.data();
  (data.micromarkExtensions ??= []).push({ text: { [dollar]: guarded } });
}
