import { clipboard, Menu, type ContextMenuParams, type MenuItemConstructorOptions, type WebContents } from "electron";
import { webUrl } from "./link-rules";

type Items = MenuItemConstructorOptions[];

function editItems(contents: WebContents, { isEditable, selectionText, editFlags }: ContextMenuParams): Items {
  const copy = { label: "Copy", enabled: editFlags.canCopy, click: () => contents.copy() };
  if (!isEditable) return selectionText ? [copy] : [];
  return [
    { label: "Undo", enabled: editFlags.canUndo, click: () => contents.undo() },
    { label: "Cut", enabled: editFlags.canCut, click: () => contents.cut() },
    copy,
    { label: "Paste", enabled: editFlags.canPaste, click: () => contents.paste() },
    { label: "Paste as plain text", enabled: editFlags.canPaste, click: () => contents.pasteAndMatchStyle() },
    { label: "Select all", click: () => contents.selectAll() },
  ];
}

/** `isSite` adds what only makes sense on a web page. */
export function addContextMenu(contents: WebContents, openLink: (url: string) => Promise<void>, isSite = true): void {
  contents.on("context-menu", (_, params) => {
    const { linkURL, srcURL, mediaType, x, y } = params;
    const link: Items = [
      { label: "Open link in browser", click: () => void openLink(linkURL).catch(() => {}) },
      { label: "Copy link address", click: () => void clipboard.writeText(linkURL) },
    ];
    const image: Items = [
      { label: "Copy image", click: () => contents.copyImageAt(x, y) },
      { label: "Save image", visible: isSite, click: () => contents.downloadURL(srcURL) },
    ];
    const history = contents.navigationHistory;
    const earlier = history.getAllEntries()[history.getActiveIndex() - 1]?.url;
    const page: Items = [
      { label: "Back", enabled: history.canGoBack() && earlier !== "about:blank", click: () => history.goBack() },
      { label: "Forward", enabled: history.canGoForward(), click: () => history.goForward() },
      { label: "Reload", click: () => contents.reload() },
    ];
    const groups = [webUrl(linkURL) ? link : [], mediaType === "image" ? image : [], editItems(contents, params)];
    const items = groups.flatMap((group): Items => (group.length ? [{ type: "separator" }, ...group] : [])).slice(1);
    if (items.length || isSite) Menu.buildFromTemplate(items.length ? items : page).popup();
  });
}
