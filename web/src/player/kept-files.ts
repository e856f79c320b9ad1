// The sets and skins that the player has brought, between storage and the page's lists.

import { findingOf } from "../engine/types";
import type { App } from "./app";
import { Book } from "./library";
import { skinOfImage } from "./skins";
import type { KeptFile } from "./types";

export async function addKeptFiles(app: App): Promise<void> {
  for (const file of await app.storage.files.all()) {
    if (file.kind === "skin") await addSkin(app, file);
    else if (!app.books.some((book) => book.source === "file" && book.name === file.name))
      app.books.push(Book.of("file", file.name, file.bytes, file.symbols));
  }
}

export async function addSkin(app: App, { name, bytes }: KeptFile): Promise<boolean> {
  try {
    const skin = await skinOfImage(bytes);
    if (skin) app.skins.set(name, skin);
    else app.tell(app.words.say("skin.unreadable"), "alarm");
    return Boolean(skin);
  } catch (thrown) {
    app.tell(app.words.explain(findingOf(thrown)), "alarm");
    return false;
  }
}

/** Stores a set that can be played, before it is shown, so that no reload can come between. */
export async function kept(app: App, book: Book): Promise<Book> {
  if (!book.set?.details.ids.some(Boolean)) return book;
  const { name, bytes, symbols } = book;
  const reserved = app.books.filter((it) => it.source === "page").map((it) => it.file);
  app.storage.durability?.noteWork();
  const file = await app.storage.files.keep({ kind: "set", name, bytes, symbols }, reserved);
  return book.keptAs(file.name);
}
