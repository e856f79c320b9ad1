import { element } from "../../dom";
import * as icons from "../../icons";
import type { App } from "../app";
import { copyMoves } from "../commands";
import { button } from "../controls";
import { showAbout } from "./about";
import { closeDialogs, openDialog } from "./dialog";
import { showShare } from "./share";

/** Every action that has no button of its own, for those with no keyboard. */
export function showMenu(app: App): void {
  const { words, board } = app;
  const isSokoban = !board.frame?.world;
  const entry = (label: string, path: string, action: string | (() => void)): HTMLElement =>
    button(label, path, () => {
      closeDialogs();
      if (typeof action === "string") board.act(action);
      else action();
    });
  const group = (title: string, ...entries: (HTMLElement | false)[]): HTMLElement =>
    element("section", {}, element("h3", {}, title), element("div", { class: "menu" }, ...entries));
  const copy = (example: string, counts: string): HTMLElement =>
    entry(words.say("web.copy-moves", { example }), icons.COPY, () => copyMoves(app, counts));
  openDialog(
    app,
    words.say("web.more"),
    group(
      words.say("web.group-game"),
      isSokoban && entry(words.say("action.undo-push"), icons.UNDO, "undo-push"),
      isSokoban && entry(words.say("action.redo-push"), icons.REDO, "redo-push"),
      isSokoban && entry(words.say("action.save-snapshot"), icons.SNAPSHOT, "save-snapshot"),
      isSokoban
        ? entry(words.say("web.recordings"), icons.PLAY, "replay")
        : entry(words.say("action.watch-win"), icons.PLAY, "load-snapshot"),
      isSokoban && entry(words.say("action.solve"), icons.HINT, "solve"),
      typeof board.frame?.grips === "boolean" &&
        entry(words.say("action.next-area"), icons.JUMP, "next-area"),
      entry(words.say("action.next-unsolved"), icons.NEXT, "next-unsolved"),
      entry(words.say("dialog.about"), icons.ABOUT, () => showAbout(app)),
    ),
    group(
      words.say("web.group-view"),
      isSokoban && entry(words.say("action.turn"), icons.TURN, "turn"),
      isSokoban && entry(words.say("action.mirror"), icons.MIRROR, "mirror"),
      entry(words.say("web.zoom-fit"), icons.FIT, () => board.view.zoom()),
      entry(words.say("web.look"), icons.LOOK, "quit"),
      entry(words.say("action.options"), icons.OPTIONS, "options"),
      entry(words.say("action.help"), icons.HELP, "help"),
    ),
    group(
      words.say("web.group-exchange"),
      copy("rrr", "none"),
      copy("3r", "before"),
      copy("r3", "after"),
      isSokoban && entry(words.say("action.copy-board"), icons.COPY, "copy-board"),
      entry(words.say("action.paste"), icons.PASTE, "paste"),
      entry(words.say("editor.title"), icons.PENCIL, () => app.edit?.()),
      entry(words.say("share.title"), icons.SHARE, () => showShare(app)),
    ),
  );
}
