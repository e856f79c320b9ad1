import { element } from "../../dom";
import { FLAG, PLAY, TRASH } from "../../icons";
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
  } else if (first.isCurrent && list.every(({ script }) => script === first.script)) {
    board.change((table) => table.takeUp(first.script, true));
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
    board.change((table) => table.takeUp(recording.script, replays));
    if (!replays) app.tell(words.say("notice.loaded", { name }));
  };
  const remove = (): void => {
    if (place && snapshot !== null)
      app.progress.change(place.info, { snapshot: { name: snapshot, moves: null } });
    made.closest<HTMLElement>(".body")?.focus();
    made.remove();
  };
  const scores = `${words.tell(recording.origin)} · ${words.say("web.scores", { moves, pushes })}`;
  const made = element(
    "li",
    {},
    element(
      "div",
      {},
      element("b", {}, name),
      element("small", {}, scores),
      element("small", {}, words.tell(recording.secondary)),
    ),
    row(
      button(words.say("action.replay"), PLAY, use(true)),
      !recording.isCurrent && button(words.say("web.load"), FLAG, use(false)),
      snapshot !== null && iconButton(words.say("web.delete", { name }), TRASH, remove),
    ),
  );
  return made;
}

export function askSnapshotName(app: App): void {
  const { words, place } = app;
  const moves = app.board.table?.snapshot();
  if (!place || !moves) {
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
    app.progress.change(place.info, { snapshot: { name, moves } });
    closeDialogs();
    app.tell(told);
  };
  openDialog(
    app,
    words.say("action.save-snapshot"),
    form(words.say("dialog.name"), field, words.say("web.save"), save),
  );
  field.focus();
  field.select();
}
