import { contextBridge, ipcRenderer, webUtils } from "electron";
import type { Control, WindowEvent } from "../shared/window";

const control: Control<File> = {
  locale: process.argv.find((argument) => argument.startsWith("--window-locale="))?.split("=")[1],
  call: (id, method, params) => ipcRenderer.invoke("call", id, method, params),
  cancel: (id) => ipcRenderer.send("cancel", id),
  window: (name, params) => ipcRenderer.invoke("window", name, params),
  listen: (listener) => ipcRenderer.on("event", (_, event: WindowEvent) => listener(event)),
  pathOf: (file) => webUtils.getPathForFile(file),
};

contextBridge.exposeInMainWorld("control", control);
