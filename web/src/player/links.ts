// Links: to a level of the page, or with a level or a world in them.

import { linkVersion } from "#engine";
import type { App } from "./app";
import { kept } from "./kept-files";
import { Book } from "./library";
import { addBook } from "./opening";

/** `link` is the part of an address from its `?` or `#`. False if it leads to no level. */
export async function openLink(app: App, link: string, isPasted = false): Promise<boolean> {
  const parameters = new URLSearchParams(link.slice(link.indexOf("#") + 1));
  const [version, world] = [parameters.get("v") ?? linkVersion(), parameters.get("world")];
  const moves = parameters.get("moves");
  let isOpen = false;
  app.isShowingLink = Boolean(moves);
  if (version !== linkVersion()) {
    app.tell(app.words.say("newer.link", { version }), "alarm");
  } else if (world !== null || /[?&#]lvl=/i.test(link)) {
    const text = world ?? `link?${link.replace(/^#(?!v=)/, "").replace(/&moves=[^&]*/, "")}`;
    const book = Book.ofText(app.words.say("web.shared-level"), text);
    // The address brings back a link's one level, but it is cleared when the game goes on to another.
    const needsKeeping = isPasted || (book.set?.details.ids.length ?? 0) > 1;
    const first = book.indexOf(Number(parameters.get("level"))) ?? (moves ? 0 : undefined);
    isOpen = await addBook(app, needsKeeping ? await kept(app, book) : book, first);
  } else if (parameters.has("set") || parameters.has("level")) {
    const book = parameters.has("set")
      ? app.books.find((it) => it.key === parameters.get("set"))
      : app.books[0];
    const isUnlocked = !book || (await app.unlock(book, () => openLink(app, link)));
    isOpen = isUnlocked && (await openPublished(app, book, parameters.get("level")));
  }
  if (isOpen && moves) replay(app, moves);
  else app.isShowingLink = false;
  return isOpen;
}

async function openPublished(
  app: App,
  book: Book | undefined,
  level: string | null,
): Promise<boolean> {
  const index = book?.indexOf(Number(level));
  if (book && level === null) return app.enter(book);
  if (book && index !== undefined)
    return app.enter(book, app.isShowingLink ? index : reachedFrom(app, book, index));
  app.tell(app.words.say("web.dead-link"), "alarm");
  return false;
}

/** A game of a world that began on this level goes on where it is, or a frame would never resume. */
function reachedFrom({ progress, seed }: App, book: Book, first: number): number {
  const { set } = book;
  if (!set?.details.isWorld) return first;
  const marked = book.indexOf(progress.bookmarks().find(([file]) => file === book.file)?.[1]);
  const goesOn = (index: number): boolean => {
    const id = set.details.ids[index];
    const stored = id ? progress.toResume(id) : undefined;
    const table = stored?.resume
      ? set.engine.resume(index, seed, JSON.stringify(stored))
      : undefined;
    const isIt = table?.goesOnFrom(first) ?? false;
    table?.free();
    return isIt;
  };
  return [marked ?? first, ...[...set.details.ids.keys()].reverse()].find(goesOn) ?? first;
}

/** Another's moves are only ever shown. Those that do not win are shown at their end. */
function replay(app: App, moves: string): void {
  const { place, board } = app;
  if (!place) return;
  app.attempt(() => {
    const result = JSON.parse(place.set.engine.verify(place.index, moves)) as {
      verdict: string;
      moves: number;
    };
    if (result.verdict === "illegal") {
      app.tell(app.words.say("web.illegal-link", { step: result.moves + 1 }), "alarm");
      return;
    }
    board.change((table) => table.watch(moves));
    if (result.verdict !== "unfinished") return;
    board.change((table) => table.seek(result.moves));
    app.tell(app.words.say("web.link-shown"));
  });
}
