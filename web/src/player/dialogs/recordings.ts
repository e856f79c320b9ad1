import type { Recording } from "#engine";
import { element, fill } from "../../dom";
import { FLAG, PLAY, TRASH, UNDO } from "../../icons";
import type { App } from "../app";
import { button, caption, iconButton, row } from "../widgets";
import { closeDialogs, form, openDialog } from "./dialog";

const LONGEST_NAME = 40;

/** The player's snapshots and solutions, and those in the file. */
export function showRecordings(app: App, list: Recording[]): void {
  const items = element("ul", { class: "recordings" }, ...list.map((it) => item(app, it)));
  openDialog(app, app.words.say("web.recordings"), items);
}

function item(app: App, recording: Recording): HTMLElement {
  const { words, board } = app;
  const { moves, pushes, kind, game } = recording;
  const name = words.tell(recording.name);
  const use = (replays: boolean) => (): void => {
    closeDialogs();
    board.send(replays ? { replay: game } : { load: { name, game } });
  };
  // The row stays, so that the second half of a double click cannot delete another snapshot.
  const remove = (): void => {
    const bringBack = (): void => {
      board.send({ restoreSnapshot: { name, game } });
      fill(made, ...parts);
      made.querySelector("button")?.focus();
    };
    board.send({ deleteSnapshot: name });
    const text = words.say("notice.deleted", { name });
    const undo = button(words.say("web.undo"), UNDO, bringBack);
    made.style.minHeight = `${made.offsetHeight}px`;
    fill(made, element("div", {}, text), row(undo));
    undo.focus();
    void Promise.resolve(app.storage.queue?.settled()).then(() =>
      app.tell(text, "strong", [words.say("web.undo"), bringBack]),
    );
  };
  const day =
    recording.date &&
    new Date(recording.date).toLocaleDateString(words.code, { dateStyle: "medium" });
  const facts = [words.tell(recording.source), day, words.say("web.scores", { moves, pushes })];
  const parts = [
    caption(name, facts.filter(Boolean).join(" · "), words.tell(recording.otherScores)),
    row(
      button(words.say("action.replay"), PLAY, use(true)),
      kind !== "current" && button(words.say("web.load"), FLAG, use(false)),
      kind === "snapshot" && iconButton(words.say("web.delete", { name }), TRASH, remove),
    ),
  ];
  const made = element("li", {}, ...parts);
  // Nor must it press Undo, which has taken the place of the delete button.
  const ignoreSecondClick = (event: MouseEvent): void => {
    if (event.detail > 1) event.stopPropagation();
  };
  made.addEventListener("click", ignoreSecondClick, true);
  return made;
}

export function askSnapshotName(app: App, suggested: string): void {
  const { words, board } = app;
  const field = element("input", { type: "text", maxlength: LONGEST_NAME, value: suggested });
  const save = (): void => {
    closeDialogs();
    board.send({ saveSnapshot: field.value });
  };
  const content = form(words.say("dialog.name"), field, words.say("web.save"), save);
  openDialog(app, words.say("action.save-snapshot"), content);
  field.focus();
  field.select();
}
