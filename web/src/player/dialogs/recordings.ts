import { element, fill } from "../../dom";
import { FLAG, PLAY, TRASH, UNDO } from "../../icons";
import type { App } from "../app";
import { button, iconButton, row } from "../controls";
import type { Recording } from "../types";
import { closeDialogs, form, openDialog } from "./dialog";

const LONGEST_NAME = 40;

/** The player's snapshots and solutions, and those in the file. */
export function showRecordings(app: App, progress: string, replays: boolean): void {
  const { words, board } = app;
  const all = JSON.parse(board.table?.recordings(progress) ?? "[]") as Recording[];
  const list = all.filter((recording) => replays || !recording.isCurrent);
  const [first] = list;
  if (!first) {
    app.tell(words.say("notice.no-recordings"), "alarm");
  } else if (replays && list.every(({ game }) => game === board.table?.snapshot())) {
    board.change((table) => table.takeUp(first.game, true));
  } else {
    const items = list.map((recording) => item(app, recording));
    openDialog(app, words.say("web.recordings"), element("ul", { class: "recordings" }, ...items));
  }
}

function item(app: App, recording: Recording): HTMLElement {
  const { words, board, place } = app;
  const { moves, pushes, snapshot } = recording;
  const name = words.tell(recording.name);
  const use = (replays: boolean) => (): void => {
    closeDialogs();
    board.change((table) => table.takeUp(recording.game, replays));
    if (!replays) app.tell(words.say("notice.loaded", { name }));
  };
  // The row stays, so the second half of a double click meets no other snapshot's bin.
  const remove = (): void => {
    if (!place || snapshot === null) return;
    const bringBack = (): void => {
      const snapshots: [string, string][] = [[snapshot, recording.game]];
      const blank = { level: place.info, solutions: [], resume: null, earlier: [], run: null };
      app.progress.change(place.info, { import: { ...blank, snapshots } });
      fill(made, ...parts)
        .querySelector("button")
        ?.focus();
      app.tell(words.say("notice.saved", { name }));
    };
    app.progress.change(place.info, { snapshot: { name: snapshot, game: null } });
    const text = words.say("notice.deleted", { name });
    const undo = button(words.say("web.undo"), UNDO, bringBack);
    made.style.minHeight = `${made.offsetHeight}px`;
    fill(made, element("div", {}, text), row(undo));
    undo.focus();
    app.tell(text, "strong", [words.say("web.undo"), bringBack]);
  };
  const day =
    recording.date &&
    new Date(recording.date).toLocaleDateString(words.code, { dateStyle: "medium" });
  const facts = [words.tell(recording.origin), day, words.say("web.scores", { moves, pushes })];
  const parts = [
    element(
      "div",
      {},
      element("b", {}, name),
      element("small", {}, facts.filter(Boolean).join(" · ")),
      element("small", {}, words.tell(recording.secondary)),
    ),
    row(
      button(words.say("action.replay"), PLAY, use(true)),
      !recording.isCurrent && button(words.say("web.load"), FLAG, use(false)),
      snapshot !== null && iconButton(words.say("web.delete", { name }), TRASH, remove),
    ),
  ];
  const made = element("li", {}, ...parts);
  // Nor does it press the button that has come in the bin's place.
  const ignoreSecondClick = (event: MouseEvent): void => {
    if (event.detail > 1) event.stopPropagation();
  };
  made.addEventListener("click", ignoreSecondClick, true);
  return made;
}

export function askSnapshotName(app: App): void {
  const { words, place } = app;
  const game = app.board.table?.snapshot();
  if (!place || !game) {
    app.tell(
      place?.set.details.isWorld ? words.say("notice.not-in-worlds") : words.say("notice.no-moves"),
      "alarm",
    );
    return;
  }
  const isTaken = (name: string): boolean =>
    app.progress.get(place.info.id)?.snapshots.some(([other]) => other === name) ?? false;
  let number = 1;
  while (isTaken(words.say("recording.numbered", { number }))) number++;
  const suggested = words.say("recording.numbered", { number });
  const field = element("input", { type: "text", maxlength: LONGEST_NAME, value: suggested });
  const save = (): void => {
    const name = field.value.trim() || suggested;
    const told = isTaken(name)
      ? words.say("notice.replaced", { name })
      : words.say("notice.saved", { name });
    app.progress.change(place.info, { snapshot: { name, game } });
    app.storage.durability?.noteWork();
    closeDialogs();
    // It is on disk before the player is told so.
    void Promise.resolve(app.storage.relay?.settled()).then(() => app.tell(told));
  };
  openDialog(
    app,
    words.say("action.save-snapshot"),
    form(words.say("dialog.name"), field, words.say("web.save"), save),
  );
  field.focus();
  field.select();
}
