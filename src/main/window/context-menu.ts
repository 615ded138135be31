import { clipboard, Menu, type ContextMenuParams, type MenuItemConstructorOptions, type WebContents } from "electron";
import { webUrl } from "./link-rules";
import { text } from "./text";

type Items = MenuItemConstructorOptions[];

function editItems(contents: WebContents, { isEditable, selectionText, editFlags }: ContextMenuParams): Items {
  const copy = { label: text.roles.copy, enabled: editFlags.canCopy, click: () => contents.copy() };
  if (!isEditable) return selectionText ? [copy] : [];
  return [
    { label: text.roles.undo, enabled: editFlags.canUndo, click: () => contents.undo() },
    { label: text.roles.cut, enabled: editFlags.canCut, click: () => contents.cut() },
    copy,
    { label: text.roles.paste, enabled: editFlags.canPaste, click: () => contents.paste() },
    { label: text.pastePlain, enabled: editFlags.canPaste, click: () => contents.pasteAndMatchStyle() },
    { label: text.roles.selectAll, click: () => contents.selectAll() },
  ];
}

/** `isSite` adds what only makes sense on a web page. */
export function addContextMenu(contents: WebContents, openLink: (url: string) => Promise<void>, isSite = true): void {
  contents.on("context-menu", (_, params) => {
    const { linkURL, srcURL, mediaType, x, y } = params;
    const link: Items = [
      { label: text.openLink, click: () => void openLink(linkURL).catch(() => {}) },
      { label: text.copyLink, click: () => void clipboard.writeText(linkURL) },
    ];
    const image: Items = [
      { label: text.copyImage, click: () => contents.copyImageAt(x, y) },
      { label: text.saveImage, visible: isSite, click: () => contents.downloadURL(srcURL) },
    ];
    const history = contents.navigationHistory;
    const earlier = history.getAllEntries()[history.getActiveIndex() - 1]?.url;
    const page: Items = [
      { label: text.back, enabled: history.canGoBack() && earlier !== "about:blank", click: () => history.goBack() },
      { label: text.forward, enabled: history.canGoForward(), click: () => history.goForward() },
      { label: text.reload, click: () => contents.reload() },
    ];
    const groups = [webUrl(linkURL) ? link : [], mediaType === "image" ? image : [], editItems(contents, params)];
    const items = groups.flatMap((group): Items => (group.length ? [{ type: "separator" }, ...group] : [])).slice(1);
    if (items.length || isSite) Menu.buildFromTemplate(items.length ? items : page).popup();
  });
}
