import { type LevelSet, type LevelSummary, recordsOf } from "#engine";
import { type Child, element, fill, icon } from "../../dom";
import * as icons from "../../icons";
import type { Words } from "../../words";
import type { App } from "../app";
import { exportBackup } from "../backups";
import { button, div, row } from "../widgets";
import { filePicker } from "../files";
import { storeSet } from "../kept-files";
import { openFiles } from "../opening";
import { thumbnailOf } from "../picture";
import { closeDialogs, openDialog } from "./dialog";
import { showPaste } from "./paste";
import { showProblems } from "./problems";

/** The sets, and the levels of one of them with their thumbnails and records. */
export function showLevels(app: App): void {
  const { words } = app;
  const [sets, levels] = [div("sets"), div("level-pane")];
  const note = element("div", { class: "note", role: "status" });
  const offer = (text: string, label: string, take: () => void): void =>
    void fill(note, element("small", {}, text), button(label, undefined, take));
  if (app.storage.evictionRisk?.needsBackup)
    offer(words.say("backup.offer"), words.say("backup.now"), () => void exportBackup(app));
  const forget = (set: LevelSet): void => {
    app.board.change((player) => player.forget(set));
    // The notice belongs in this dialog, beside its own Undo.
    app.notice = undefined;
    app.board.refresh();
    choose(app.player.sets()[0]);
    const bringBack = async (): Promise<void> => {
      fill(note);
      app.player.add(await storeSet(app, set));
      choose(app.player.sets().at(-1));
    };
    const deleted = words.say("notice.deleted", { name: set.title });
    offer(deleted, words.say("web.undo"), () => void bringBack());
  };
  let observer: IntersectionObserver | undefined;
  const choose = (set: LevelSet | undefined): void => {
    const item = (other: LevelSet): HTMLElement =>
      setButton(app, other, Boolean(set?.equals(other)), () => choose(other));
    fill(sets, ...app.player.sets().map(item));
    observer?.disconnect();
    observer = set && showSet(app, set, levels, () => forget(set));
    sets.querySelector<HTMLElement>("[aria-pressed=true]")?.focus();
  };
  const sources = row(
    filePicker(words.say("web.open-file"), (files) => openFiles(app, files)),
    button(words.say("web.paste"), icons.PASTE, () => showPaste(app)),
  );
  const dialog = openDialog(
    app,
    words.say("browser.levels"),
    div("side", sets, note, sources),
    levels,
  );
  dialog.classList.add("library");
  dialog.addEventListener("estiba-closed", () => observer?.disconnect());
  choose(app.place?.set ?? app.player.sets()[0]);
  const current = levels.querySelector<HTMLElement>("[aria-current]");
  current?.focus();
  current?.scrollIntoView({ block: "center" });
}

function setButton(app: App, set: LevelSet, isChosen: boolean, choose: () => void): HTMLElement {
  const solved = set.ids.filter((id) => app.progress.records(id).isSolved).length;
  const count = set.levelCount;
  const onclick = count > 0 ? choose : () => void play(app, set);
  const state = set.isLocked
    ? app.words.say("web.needs-passphrase")
    : app.words.say("web.solved-of", { solved, count });
  return element(
    "button",
    { type: "button", "aria-pressed": String(isChosen), onclick },
    element("b", {}, set.title),
    element("small", {}, state),
    element("progress", { max: count || 1, value: solved, "aria-hidden": "true" }),
  );
}

async function play(app: App, set: LevelSet, index?: number): Promise<void> {
  if (await app.open(set, index)) closeDialogs();
}

/** Returns what draws the thumbnails as they come into sight. */
function showSet(
  app: App,
  set: LevelSet,
  pane: HTMLElement,
  forget: () => void,
): IntersectionObserver {
  const { words } = app;
  const { levels } = set.summary();
  const cards = levels.map((level, index) => card(app, set, level, index));
  const grid = div("cards", ...cards);
  grid.addEventListener("keydown", (event) => moveFocus(event, cards));
  const broken = levels.filter((level) => !level.id).length;
  const tools = row(
    broken > 0 &&
      button(words.say("problems.broken", { count: broken }), icons.WARNING, () =>
        showProblems(app, set),
      ),
    set.key === undefined &&
      app.player.sets().some((other) => other.equals(set)) &&
      button(words.say("web.forget"), icons.TRASH, forget),
  );
  fill(pane, tools.hasChildNodes() && tools, grid).scrollTop = 0;
  const draw = (entries: IntersectionObserverEntry[]): void => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      observer.unobserve(target);
      const player = set.thumbnail(cards.indexOf(target as HTMLElement), app.seed);
      const picture = player ? thumbnailOf(player, app.skin) : icon(icons.WARNING);
      target.firstElementChild?.append(picture);
    }
  };
  const observer = new IntersectionObserver(draw, { root: pane, rootMargin: "200px" });
  for (const card of cards) observer.observe(card);
  return observer;
}

function card(app: App, set: LevelSet, level: LevelSummary, index: number): HTMLElement {
  const isOpen = app.place?.set.equals(set) ?? false;
  const isCurrent = isOpen && app.place?.index === index;
  // One stop of the Tab key serves for all the cards, and the arrows do the rest.
  const tabindex = isCurrent || (!isOpen && index === 0) ? 0 : -1;
  const onclick = (): void => void play(app, set, index);
  return element(
    "button",
    { type: "button", "aria-current": isCurrent && "true", tabindex, onclick },
    element("span", { class: "picture", "aria-hidden": "true" }),
    cardTitle(app.words, level.number, level.title),
    record(app, level.id),
  );
}

export function cardTitle(words: Words, number: number, title: string | null): HTMLElement {
  return element("b", {}, title ? `${number}. ${title}` : words.say("web.level", { number }));
}

function record({ words, progress }: App, id: string | null | undefined): Child {
  if (!id) return element("small", { class: "alarm" }, words.say("verdict.invalid"));
  const stored = progress.get(id);
  const { moves, pushes, isSolved, origin } = recordsOf(stored);
  const resume = stored?.resume;
  if (!isSolved) {
    const helped =
      origin === "hinted" ? words.say("browser.hinted") : words.say("browser.by-solver");
    const unsolved = resume ? words.say("web.begun") : words.say("browser.unsolved");
    return element("small", {}, origin ? helped : unsolved);
  }
  const won = resume
    ? `${words.say("browser.won")} · ${words.say("web.begun")}`
    : words.say("browser.won");
  const text =
    moves && pushes ? words.say("web.scores", { moves: moves.moves, pushes: pushes.pushes }) : won;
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
