import cronstrue from "cronstrue";
import "cronstrue/locales/fr";
import { language, locale } from "../../../shared/text/locale";

/** "At 09:00, Monday through Friday", or nothing for an expression that can't be read. */
export function cronInWords(cron: string): string | undefined {
  const use24HourTimeFormat = !new Intl.DateTimeFormat(locale(), { hour: "numeric" }).resolvedOptions().hour12;
  try {
    return cronstrue.toString(cron, {
      locale: language(),
      use24HourTimeFormat,
      verbose: /^\d+ \d+ \* \* \*$/.test(cron),
    });
  } catch {
    return undefined;
  }
}
