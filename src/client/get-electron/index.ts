// A program that prints the folder of Electron, downloading it if need be. If it fails it prints why, and exits with 1.
import { messageOf } from "../../shared/errors";
import { electronFolder } from "../electron-path";

try {
  process.stdout.write(electronFolder(process.env) ?? (await (await import("./download")).download()));
} catch (error) {
  process.stdout.write(messageOf(error));
  process.exitCode = 1;
}
