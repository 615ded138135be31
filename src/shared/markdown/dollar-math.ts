import { math } from "micromark-extension-math";

const dollar = "$".charCodeAt(0);

/**
 * A micromark extension for `$x$`. It leaves prices alone, as in "$5 or $10": a formula has no space just inside its
 * dollars and no digit right after them.
 */
export function dollarMath(): ReturnType<typeof math> {
  const guarded = [math().text?.[dollar] ?? []].flat().map((inline): typeof inline => ({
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
  }));
  return { text: { [dollar]: guarded } };
}
