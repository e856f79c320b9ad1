import { type Child, element, fill, icon } from "../../dom";
import type { LevelSummary } from "../../engine/types";
import * as icons from "../../icons";
import type { App } from "../app";
import { exportBackup } from "../backups";
import { button, row } from "../controls";
import { pickFiles } from "../exchange";
import { kept } from "../kept-files";
import type { Book } from "../library";
import { openFiles } from "../opening";
import { pictureOf } from "../picture";
import { isOwn } from "../storage/progress";
import { closeDialogs, openDialog } from "./dialog";
import { showPaste } from "./paste";
import { showProblems } from "./problems";

/** In CSS pixels. */
export const THUMBNAIL = 132;

/** The sets, and the levels of one of them with their thumbnails and records. */
export function showLevels(app: App): void {
  const { words } = app;
  const [sets, levels] = [element("div", { class: "sets" }), element("div", { class: "shelf" })];
  const note = element("div", { class: "note", role: "status" });
  const offer = (text: string, label: string, take: () => void): void =>
    void fill(note, element("small", {}, text), button(label, undefined, take));
  if (app.storage.durability?.needsBackup)
    offer(words.say("backup.offer"), words.say("backup.now"), () => void exportBackup(app));
  const forget = (book: Book): void => {
    app.books.splice(app.books.indexOf(book), 1);
    if (book.source === "file") void app.storage.files.forget("set", book.name);
    choose(app.books[0]);
    const bringBack = async (): Promise<void> => {
      fill(note);
      app.books.push(await kept(app, book));
      choose(app.books.at(-1));
    };
    offer(
      words.say("notice.deleted", { name: book.title }),
      words.say("web.undo"),
      () => void bringBack(),
    );
  };
  let observer: IntersectionObserver | undefined;
  const choose = (book: Book | undefined): void => {
    fill(
      sets,
      ...app.books.map((other) => setButton(app, other, other === book, () => choose(other))),
    );
    observer?.disconnect();
    observer = book && showSet(app, book, levels, () => forget(book));
    sets.querySelector<HTMLElement>("[aria-pressed=true]")?.focus();
  };
  const sources = row(
    button(words.say("web.open-file"), icons.OPEN, () =>
      pickFiles((files) => void openFiles(app, files)),
    ),
    button(words.say("web.paste"), icons.PASTE, () => showPaste(app)),
  );
  const dialog = openDialog(
    app,
    words.say("browser.levels"),
    element("div", { class: "side" }, sets, note, sources),
    levels,
  );
  dialog.classList.add("library");
  dialog.addEventListener("estiba-closed", () => observer?.disconnect());
  choose(app.place?.book ?? app.books[0]);
  const current = levels.querySelector<HTMLElement>("[aria-current]");
  current?.focus();
  current?.scrollIntoView({ block: "center" });
}

function setButton(app: App, book: Book, isChosen: boolean, choose: () => void): HTMLElement {
  const ids = book.set?.details.ids ?? [];
  const [solved, count] = [ids.filter((id) => app.progress.isSolved(id)).length, ids.length];
  const onclick = (): void => {
    if (book.set) choose();
    else void play(app, book);
  };
  return element(
    "button",
    { type: "button", "aria-pressed": String(isChosen), onclick },
    element("b", {}, book.title),
    element(
      "small",
      {},
      book.isLocked
        ? app.words.say("web.needs-passphrase")
        : app.words.say("web.solved-of", { solved, count }),
    ),
    element("progress", { max: count || 1, value: solved, "aria-hidden": "true" }),
  );
}

async function play(app: App, book: Book, index?: number): Promise<void> {
  if (await app.enter(book, index)) closeDialogs();
}

/** Returns what draws the thumbnails as they come into sight. */
function showSet(
  app: App,
  book: Book,
  shelf: HTMLElement,
  forget: () => void,
): IntersectionObserver {
  const { words } = app;
  const levels = book.set?.summary.levels ?? [];
  const cards = levels.map((level, index) => card(app, book, level, index));
  const grid = element("div", { class: "cards" }, ...cards);
  grid.addEventListener("keydown", (event) => moveFocus(event, cards));
  const broken = levels.filter((level) => level.error).length;
  const tools = row(
    broken > 0 &&
      button(words.say("problems.broken", { count: broken }), icons.WARNING, () =>
        showProblems(app, book),
      ),
    book.source !== "page" &&
      app.books.includes(book) &&
      button(words.say("web.forget"), icons.TRASH, forget),
  );
  fill(shelf, tools.hasChildNodes() && tools, grid).scrollTop = 0;
  const draw = (entries: IntersectionObserverEntry[]): void => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      observer.unobserve(target);
      const table = book.set?.engine.thumbnail(cards.indexOf(target as HTMLElement), app.seed);
      const size = THUMBNAIL * devicePixelRatio;
      target.firstElementChild?.append(
        table ? pictureOf(table, app.skin, size, size / 6) : icon(icons.WARNING),
      );
    }
  };
  const observer = new IntersectionObserver(draw, { root: shelf, rootMargin: "200px" });
  for (const each of cards) observer.observe(each);
  return observer;
}

function card(app: App, book: Book, level: LevelSummary, index: number): HTMLElement {
  const isCurrent = app.place?.book === book && app.place.index === index;
  // One stop of the Tab key serves for all the cards, and the arrows do the rest.
  const isEntrance = isCurrent || (app.place?.book !== book && index === 0);
  const attributes = {
    type: "button",
    "aria-current": isCurrent && "true",
    tabindex: isEntrance ? 0 : -1,
  };
  return element(
    "button",
    { ...attributes, onclick: () => void play(app, book, index) },
    element("span", { class: "picture", "aria-hidden": "true" }),
    element(
      "b",
      {},
      level.title
        ? `${level.number}. ${level.title}`
        : app.words.say("web.level", { number: level.number }),
    ),
    record(app, book.set?.details.ids[index]),
  );
}

function record({ words, progress }: App, id: string | null | undefined): Child {
  if (!id) return element("small", { class: "alarm" }, words.say("verdict.invalid"));
  const { solutions = [], run, resume } = progress.get(id) ?? {};
  const own = solutions.filter(({ origin }) => isOwn(origin));
  const [best] = own;
  if (!best && !run) {
    const isHinted = solutions.some(({ origin }) => origin === "hinted");
    const helped = isHinted ? words.say("browser.hinted") : words.say("browser.by-solver");
    const unsolved = resume ? words.say("web.begun") : words.say("browser.unsolved");
    return element("small", {}, solutions.length > 0 ? helped : unsolved);
  }
  const pushes = Math.min(...own.map((solution) => solution.pushes));
  const won = resume
    ? `${words.say("browser.won")} · ${words.say("web.begun")}`
    : words.say("browser.won");
  const text = best ? words.say("web.scores", { moves: best.moves, pushes }) : won;
  return element("small", { class: "solved" }, icon(icons.CHECK), text);
}

export function moveFocus(event: KeyboardEvent, cards: HTMLElement[]): void {
  const from = cards.indexOf(event.target as HTMLElement);
  const below = cards.findIndex((other) => other.offsetTop !== cards[0]?.offsetTop);
  const columns = below < 0 ? cards.length : below;
  const targets: Record<string, number | undefined> = {
    ArrowLeft: from - 1,
    ArrowRight: from + 1,
    ArrowUp: from - columns,
    ArrowDown: Math.min(from + columns, cards.length - 1),
    Home: 0,
    End: cards.length - 1,
  };
  const target = cards[targets[event.key] ?? -1];
  if (!target) return;
  event.preventDefault();
  target.focus();
}
