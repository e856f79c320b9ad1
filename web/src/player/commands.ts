// The actions that belong to the page and not to the game.

import type { App } from "./app";
import { showAbout } from "./dialogs/about";
import { showHelp } from "./dialogs/help";
import { showLevels } from "./dialogs/levels";
import { showOptions } from "./dialogs/options";
import { showPaste } from "./dialogs/paste";
import { askSnapshotName, showRecordings } from "./dialogs/recordings";
import { copyText } from "./exchange";

/** Before the game sees the action. */
export function intercept(app: App, name: string): boolean {
  const { board } = app;
  if (name !== "hint" || board.frame?.world) return false;
  board.change((table) => table.hint());
  return true;
}

/** After the game has left it. Returns whether it means anything. */
export function carryOut(app: App, name: string): boolean {
  const isWon = app.board.frame?.state === "solved";
  const commands: Record<string, (() => void) | undefined> = {
    back: () => showLevels(app),
    options: () => showOptions(app),
    help: () => showHelp(app),
    hint: () => showAbout(app),
    confirm: () => (isWon ? goOn(app) : showAbout(app)),
    "next-level": () => step(app, 1),
    "previous-level": () => step(app, -1),
    "next-unsolved": () => nextUnsolved(app),
    "save-snapshot": () => askSnapshotName(app),
    "load-snapshot": () => replayOrLoad(app, false),
    replay: () => replayOrLoad(app, true),
    "copy-moves": () => copyMoves(app, app.settings.get("counts")),
    "copy-board": () => copyBoard(app),
    paste: () => showPaste(app),
  };
  const command = commands[name];
  command?.();
  return Boolean(command);
}

export function copyMoves(app: App, counts: string): void {
  const [moves, count] = [app.board.table?.spell(counts), app.board.frame?.moves ?? 0];
  if (moves) void copyText(app, moves, app.words.say("notice.copied-moves", { count }));
  else app.tell(app.words.say("notice.no-moves"), "alarm");
}

function copyBoard(app: App): void {
  const text = app.attempt(() => app.board.table?.boardText());
  if (text) void copyText(app, text, app.words.say("notice.copied-board"));
}

/** The nearest level in a direction that can be played. */
export function neighbour(app: App, direction: 1 | -1): number | undefined {
  const ids = app.place?.set.details.ids ?? [];
  let index = (app.place?.index ?? 0) + direction;
  while (ids[index] === null) index += direction;
  return ids[index] ? index : undefined;
}

function step(app: App, direction: 1 | -1): void {
  const [index, { words }] = [neighbour(app, direction), app];
  if (app.place && index !== undefined) app.open(app.place.book, index);
  else app.tell(direction > 0 ? words.say("notice.last-level") : words.say("notice.first-level"));
}

function goOn(app: App): void {
  if (neighbour(app, 1) === undefined) showLevels(app);
  else step(app, 1);
}

function nextUnsolved(app: App): void {
  if (!app.place) return;
  const { book, set, index } = app.place;
  const { ids } = set.details;
  const others = ids.map((_, offset) => (index + offset) % ids.length).slice(1);
  const found = others.find((other) => ids[other] && !app.progress.isSolved(ids[other]));
  if (found === undefined) app.tell(app.words.say("web.set-solved"));
  else app.open(book, found);
}

function replayOrLoad(app: App, replays: boolean): void {
  if (!app.place) return;
  const { info, set } = app.place;
  const blank = { level: info, solutions: [], snapshots: [] };
  const progress = JSON.stringify(app.progress.get(info.id) ?? blank);
  if (set.details.isWorld) app.board.change((table) => table.replayRun(!replays, progress));
  else showRecordings(app, progress, replays);
}
