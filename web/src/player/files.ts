// Text and files out of the page, and into it by a picker.

import { mostFileBytes } from "#engine";
import { element } from "../dom";
import type { App } from "./app";
import { openDialog } from "./dialogs/dialog";

/** Where the clipboard is out of reach, shows the text to copy by hand. */
export async function copyText(app: App, text: string, confirmation: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    app.tell(confirmation);
    return true;
  } catch {
    const title = app.words.say("web.copy-by-hand");
    const field = element("textarea", { readonly: true, rows: 6, "aria-label": title }, text);
    openDialog(app, title, field);
    field.focus();
    field.select();
    return false;
  }
}

export function download(name: string, content: BlobPart, type: string): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function pickFiles(take: (files: File[]) => void, accept?: string): void {
  const input = element("input", { type: "file", multiple: true, accept });
  input.addEventListener("change", () => take([...(input.files ?? [])]));
  input.click();
}

/** One byte more than a level file may have is enough for the engine to refuse it. */
export async function bytesOf(
  app: App,
  file: File,
  most = mostFileBytes() + 1,
): Promise<Uint8Array<ArrayBuffer> | undefined> {
  const bytes = await file
    .slice(0, most)
    .arrayBuffer()
    .catch(() => undefined);
  if (!bytes) app.tell(app.words.say("web.unreadable-file", { name: file.name }), "alarm");
  return bytes && new Uint8Array(bytes);
}
