import { element, fill, icon, setText } from "../dom";
import * as icons from "../icons";
import { button, row } from "../player/controls";
import type { Words } from "../words";
import type { Desk } from "./desk";
import type { Rehearsal } from "./rehearsal";
import type { EditorFrame, Standing } from "./types";

export function standingOf(words: Words, standing: Standing): [words: string, icon: string] {
  const names: Record<Standing, [string, string]> = {
    invalid: [words.say("editor.invalid"), icons.PENCIL],
    unsolvable: [words.say("editor.unsolvable"), icons.CLOSE],
    open: [words.say("editor.open"), icons.WAIT],
    unknown: [words.say("editor.unknown"), icons.HELP],
    solvable: [words.say("editor.solvable"), icons.CHECK],
  };
  return names[standing];
}

/** Whether the level can be solved, and the ways to try it. */
export class Verdict {
  readonly root: HTMLElement;
  private readonly words = element("div", { class: "words", role: "status" });
  private readonly progress = element("small");
  private readonly buttons: Record<"test" | "pull" | "replay" | "attach", HTMLButtonElement>;
  private shown = "";

  constructor(
    private readonly desk: Desk,
    rehearsal: Rehearsal,
  ) {
    const { words } = desk.app;
    const moves = (): string => desk.frame.level.solution?.[0] ?? "";
    const attach = (): void => void desk.change((bench) => bench.attach(desk.frame.index, moves()));
    this.buttons = {
      test: button(words.say("editor.test"), icons.PLAY, () => rehearsal.play(), "primary"),
      pull: button(words.say("editor.pull"), icons.GRIP, () => rehearsal.pull()),
      replay: button(words.say("action.replay"), icons.LOOK, () => rehearsal.play(moves())),
      attach: button(words.say("editor.attach"), icons.PLUS, attach),
    };
    const actions = row(...Object.values(this.buttons));
    this.root = element("section", { class: "verdict" }, this.words, this.progress, actions);
    desk.judge.onProgress = () => this.showProgress();
  }

  show({ level, isWorld }: EditorFrame): void {
    const { words } = this.desk.app;
    const { standing, reason, solution, difficulty, warnings, stored } = level;
    this.buttons.test.disabled = standing === "invalid";
    this.buttons.pull.hidden = isWorld;
    this.buttons.replay.disabled = !solution;
    this.buttons.attach.disabled = solution?.[1] !== false;
    this.root.dataset.standing = standing;
    this.showProgress();
    const broken = stored.filter((it) => it.isBroken).length;
    const key = JSON.stringify([standing, reason, difficulty, warnings, broken]);
    if (key === this.shown) return;
    this.shown = key;
    const [name, path] = standingOf(words, standing);
    const rating = difficulty && ` · ${words.say("editor.difficulty", { rating: difficulty })}`;
    const remarks = warnings.map((message) => words.explain({ message, place: null }));
    if (broken > 0) remarks.unshift(words.say("editor.broken-solutions", { count: broken }));
    fill(
      this.words,
      element("h2", {}, element("span", { class: "medal" }, icon(path)), name),
      element("p", {}, words.explain({ message: reason, place: null }), rating || ""),
      ...remarks.map((text) => element("p", { class: "remark" }, icon(icons.WARNING), text)),
    );
  }

  private showProgress(): void {
    const { app, judge } = this.desk;
    const nodes = judge.live.nodes.toLocaleString(app.words.code);
    setText(this.progress, judge.live.nodes ? app.words.say("editor.positions", { nodes }) : "");
  }
}
