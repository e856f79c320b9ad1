// The files that the player drops or picks.

import type { App } from "./app";
import { holdsBackup, importProgress } from "./backups";
import { closeDialogs } from "./dialogs/dialog";
import { askPassphrase } from "./dialogs/passphrase";
import { showProblems } from "./dialogs/problems";
import { bytesOf } from "./exchange";
import { addSkin, kept } from "./kept-files";
import { Book } from "./library";
import { imageSize } from "./skins";

export async function openFiles(app: App, files: File[]): Promise<void> {
  closeDialogs();
  for (const file of files) {
    if (await holdsBackup(file)) await importProgress(app, [file]);
    else await openFile(app, file);
  }
  if (!document.querySelector("dialog")) app.focus();
}

async function openFile(app: App, file: File): Promise<void> {
  const bytes = await bytesOf(app, file);
  if (!bytes) return;
  if (imageSize(bytes)) {
    const skin = { kind: "skin", name: file.name, bytes } as const;
    if (!(await addSkin(app, skin))) return;
    await app.storage.files.put(skin);
    app.settings.set("skin", file.name);
    app.applySettings();
    return;
  }
  const book = Book.of("file", file.name, bytes);
  if (!book.isLocked || (await askPassphrase(app, book))) await addBook(app, await kept(app, book));
}

export async function reopen(app: App, { name, bytes }: Book, symbols: string): Promise<void> {
  await addBook(app, await kept(app, Book.of("passing", name, bytes, symbols)));
}

/** Plays a set if any of it can be played, and shows its problems. */
export async function addBook(app: App, book: Book, index?: number): Promise<boolean> {
  if (!(await app.enter(book, index))) return false;
  const isReplaced = (other: Book): boolean =>
    other.source === book.source && other.name === book.name;
  app.books.splice(0, Infinity, ...app.books.filter((other) => !isReplaced(other)), book);
  const problems = book.problems();
  const show = (): void => showProblems(app, book);
  if (problems.some(([problem]) => problem.isError)) {
    show();
  } else if (problems.length > 0) {
    const text = app.words.say("problems.warnings", { count: problems.length });
    app.tell(text, "strong", [app.words.say("problems.show"), show]);
  }
  return true;
}
