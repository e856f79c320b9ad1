// Whatever the player brings: files, pasted text, and links.

import { linkVersion } from "#engine";
import { findingOf } from "../engine/types";
import type { App } from "./app";
import { closeDialogs } from "./dialogs/dialog";
import { askPassphrase } from "./dialogs/passphrase";
import { showProblems } from "./dialogs/problems";
import { bytesOf } from "./exchange";
import { Book } from "./library";
import { imageSize, skinOfImage } from "./skins";
import { keepFile, type KeptFile } from "./storage/files";
import type { Imported, LevelProgress } from "./types";

export async function openFiles(app: App, files: File[]): Promise<void> {
  closeDialogs();
  for (const file of files) {
    const bytes = await bytesOf(app, file);
    if (!bytes) continue;
    const kept = { page: app.page, name: file.name, bytes };
    if (imageSize(bytes)) {
      if (!(await addSkin(app, { ...kept, kind: "skin" }))) continue;
      await keepFile({ ...kept, kind: "skin" });
      app.settings.set("skin", file.name);
      app.applySettings();
      continue;
    }
    const book = Book.of("file", file.name, bytes);
    if (book.isLocked && !(await askPassphrase(app, book))) continue;
    // Kept before it is shown, so that no reload can come between.
    if (book.set?.details.ids.some(Boolean)) await keepFile({ ...kept, kind: "set" });
    await addBook(app, book);
  }
  if (!document.querySelector("dialog")) app.board.focus();
}

export async function reopen(
  app: App,
  { source, name, bytes }: Book,
  symbols: string,
): Promise<void> {
  const book = Book.of(source === "file" ? source : "passing", name, bytes, symbols);
  if (source === "file" && book.set?.details.ids.some(Boolean))
    await keepFile({ page: app.page, kind: "set", name, bytes, symbols });
  await addBook(app, book);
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

/** Plays a set if any of it can be played, and shows its problems. */
async function addBook(app: App, book: Book): Promise<boolean> {
  if (!(await app.enter(book))) return false;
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

/** Levels, a link, or moves. */
export async function openText(app: App, text: string): Promise<void> {
  const book = Book.of("passing", app.words.say("pasted-set"), new TextEncoder().encode(text));
  const fragment = /^\s*\w+:\/\/\S*?(#\S*)\s*$/.exec(text)?.[1];
  if (fragment && (await openLink(app, fragment))) return;
  if (book.refusal?.message[0] !== "no-level" || !app.board.table) {
    await addBook(app, book);
    return;
  }
  const count = app.attempt(() => app.board.change((table) => table.paste(text)));
  if (count !== undefined) app.tell(app.words.say("notice.pasted-moves", { count }));
  // Several lines that are no moves may be a board in other symbols.
  else if (text.trim().split("\n").length > 2 && /[^\slurd\d]|^[\s\d]+$/i.test(text))
    showProblems(app, book);
}

/** `link` is the part of an address from its `?` or `#`. False if it leads to no level. */
export async function openLink(app: App, link: string): Promise<boolean> {
  const parameters = new URLSearchParams(link.slice(link.indexOf("#") + 1));
  const [version, world] = [parameters.get("v") ?? linkVersion(), parameters.get("world")];
  const shared = (text: string): Book =>
    Book.of("passing", app.words.say("web.shared-level"), new TextEncoder().encode(text));
  let isOpen = false;
  if (version !== linkVersion()) {
    app.tell(app.words.say("newer.link", { version }), "alarm");
  } else if (world !== null || /[?&#]lvl=/i.test(link)) {
    isOpen = await addBook(app, shared(world ?? `link?${link.replace(/^#(?!v=)/, "")}`));
  } else if (parameters.has("set") || parameters.has("level")) {
    isOpen = await openPublished(app, parameters.get("set"), parameters.get("level"));
  }
  const moves = parameters.get("moves");
  if (isOpen && moves) takeMoves(app, moves);
  return isOpen;
}

async function openPublished(app: App, key: string | null, level: string | null): Promise<boolean> {
  const book = key === null ? app.books[0] : app.books.find((it) => it.key === key);
  if (book?.isLocked && !(await askPassphrase(app, book))) return false;
  const index = book?.indexOf(Number(level));
  if (book && (level === null || index !== undefined)) return app.enter(book, index);
  app.tell(app.words.say("web.dead-link"), "alarm");
  return false;
}

/** Another's moves are only shown if they would become the reader's record, or replace their game. */
function takeMoves(app: App, moves: string): void {
  const { place, board } = app;
  if (!place) return;
  app.attempt(() => {
    const replay = JSON.parse(place.set.engine.verify(place.index, moves)) as {
      verdict: string;
      moves: number;
    };
    if (replay.verdict === "illegal") {
      app.tell(app.words.say("web.illegal-link", { step: replay.moves + 1 }), "alarm");
    } else if (replay.verdict === "solved") {
      board.change((table) => table.takeUp(moves, true));
    } else if (board.frame?.steps) {
      board.change((table) => table.takeUp(moves, true));
      board.change((table) => table.seek(replay.moves));
      app.tell(app.words.say("web.link-shown"));
    } else {
      board.change((table) => table.paste(moves));
    }
  });
}

export async function importProgress(app: App, files: File[]): Promise<void> {
  const total: Imported = { solutions: 0, snapshots: 0, known: 0, refused: 0 };
  const add = (counts?: Imported): void => {
    for (const name of Object.keys(total) as (keyof Imported)[]) total[name] += counts?.[name] ?? 0;
  };
  closeDialogs();
  for (const file of files) {
    const book = Book.of("passing", file.name, (await bytesOf(app, file)) ?? new Uint8Array());
    if (!book.set) {
      showProblems(app, book);
      continue;
    }
    const [levels, passedOver] = JSON.parse(book.set.engine.progressIn(file.name)) as [
      LevelProgress[],
      Imported,
    ];
    add(passedOver);
    for (const progress of levels) add(app.progress.change(progress.level, { import: progress }));
    book.set.engine.free();
  }
  if (app.place) app.open(app.place.book, app.place.index);
  const { solutions, snapshots, known, refused } = total;
  const summary = app.words.say("summary.import", { solutions, snapshots, known, refused });
  app.tell(summary, refused > 0 ? "alarm" : "strong");
}
