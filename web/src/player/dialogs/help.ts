import { element } from "../../dom";
import type { App } from "../app";
import { openDialog } from "./dialog";

export function showHelp(app: App): void {
  const { words, board } = app;
  const isWorld = Boolean(board.frame?.game.world);
  const names: Record<string, string | undefined> = {
    " ": words.say("key.space"),
    Backspace: words.say("key.backspace"),
    Enter: words.say("key.enter"),
    Home: words.say("key.home"),
    End: words.say("key.end"),
    PageUp: words.say("key.page-up"),
    PageDown: words.say("key.page-down"),
    Escape: "Esc",
  };
  const line = (keys: string[], text: string): HTMLElement =>
    element(
      "div",
      {},
      element("dt", {}, ...keys.map((key) => element("kbd", {}, names[key] ?? key))),
      element("dd", {}, text),
    );
  const [moving, ...rows] = app.player
    .keyHelp()
    .map((it) => line(it.keys, words.tell(it.description)));
  const paragraphs = isWorld
    ? [words.say("help.touch-world")]
    : [words.say("help.rules"), words.say("help.touch"), words.say("help.reverse")];
  openDialog(
    app,
    words.say("dialog.help"),
    ...[...paragraphs, words.say("help.files")].map((text) => element("p", {}, text)),
    element("dl", { class: "keys" }, moving, line(["q"], words.say("web.look")), ...rows),
  ).classList.add("wide");
}
