import { statSync } from "node:fs";

const fileFlags = new Set(["--attach", "-f", "--file"]);
const takesFiles = new Set(["ask", "send", "chat"]);

/**
 * Repeats `--attach` or `-f` before each existing file that directly follows its value. A shell expands `--attach *.ts`
 * to several words, and all but the first would otherwise be read as the prompt.
 */
export function withFileFlags(args: string[]): string[] {
  const command = args.findIndex((arg) => takesFiles.has(arg));
  if (command === -1) return args;
  const result = args.slice(0, command + 1);
  let flag: string | undefined;
  for (let at = command + 1; at < args.length; at++) {
    const arg = args[at] ?? "";
    if (arg === "--") return [...result, ...args.slice(at)];
    if (fileFlags.has(arg)) {
      flag = arg;
      result.push(arg, ...args.slice(at + 1, ++at + 1));
    } else if (flag && !arg.startsWith("-") && belongsTo(flag, arg)) result.push(flag, arg);
    else {
      flag = /^(--attach|--file)=/.exec(arg)?.[1];
      result.push(arg);
    }
  }
  return result;
}

function belongsTo(flag: string, arg: string): boolean {
  if (flag !== "--attach" && /^!\S+$/.test(arg)) return true;
  try {
    const stats = statSync(arg);
    return stats.isFile() || (stats.isDirectory() && flag !== "--attach");
  } catch {
    // A prompt may be too long for a file's name, or hold a character that none can.
    return false;
  }
}
