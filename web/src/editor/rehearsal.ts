import { LevelSet, type Table } from "#engine";

import { element, fill, setText } from "../dom";
import type { Frame } from "../engine/types";
import * as icons from "../icons";
import { button } from "../player/controls";
import { type BoardOwner, PlayerBoard } from "../player/player-board";
import type { Desk } from "./desk";

type Mode = "play" | "replay" | "pull";

/** The level as a game, in place of the canvas: a play-test, a replay, or pulling boxes into place. */
export class Rehearsal implements BoardOwner {
  readonly board = new PlayerBoard(this);
  readonly bar = element("div", { class: "rehearsing" });
  onToggle: ((isOpen: boolean) => void) | undefined;
  private readonly facts = element("p");
  private mode: Mode | undefined;
  /** The level and the state of the set that the game was made from. */
  private origin = "";

  constructor(private readonly desk: Desk) {
    const { app } = desk;
    [this.board.words, this.board.keymap] = [app.words, app.settings.get("keys")];
    this.board.ariaLabel = app.words.say("speech.board");
    this.board.view.setSkin(app.skin);
  }

  get isOpen(): boolean {
    return this.mode !== undefined;
  }

  /** With moves, replays them. */
  play(moves?: string): void {
    const { app, frame } = this.desk;
    const table = this.desk.change((bench) => {
      const set = LevelSet.ofText(new TextEncoder().encode(bench.levelText(frame.index)));
      try {
        return set.resume(0, app.seed);
      } finally {
        set.free();
      }
    });
    if (frame.isWorld) table?.act("confirm", false);
    if (moves) table?.watch(moves);
    this.open(moves ? "replay" : "play", table);
  }

  pull(): void {
    this.open(
      "pull",
      this.desk.change((bench) => bench.beginPulling()),
    );
  }

  /** A game of another board would mislead. */
  follow(): void {
    if (this.isOpen && this.origin !== this.presentOrigin()) this.close();
  }

  close(): void {
    if (!this.isOpen) return;
    this.mode = undefined;
    this.board.setTable(undefined);
    this.onToggle?.(false);
  }

  numberOf(): number {
    return this.desk.frame.index + 1;
  }

  intercept(name: string): boolean {
    if (name === "back" && !this.board.frame?.selected) this.close();
    else if (name === "confirm" && this.mode === "pull") this.keep();
    else if (name === "confirm" && this.board.frame?.state === "solved") this.close();
    // The verdict stands in for the player's searches, and pulling must stay pulling.
    else return ["hint", "solve", "optimize", this.mode === "pull" && "reverse"].includes(name);
    return true;
  }

  carryOut(): boolean {
    return false;
  }

  present(frame: Frame, before: Frame | undefined): string {
    const { desk, board } = this;
    const { words } = desk.app;
    board.table?.takeEvents("");
    const facts = frame.facts.map(([label, value]) => `${words.tell(label)} ${value}`);
    setText(this.facts, facts.slice(0, this.mode === "pull" ? 2 : 4).join(" · "));
    const isWon = frame.state === "solved" && before?.state !== "solved" && !frame.isWatching;
    const win = isWon && this.mode !== "pull" ? board.table?.win() : undefined;
    if (win) {
      const isNew = desk.change((bench) => bench.attach(desk.frame.index, win));
      desk.tell(isNew ? words.say("editor.won") : words.say("editor.won-again"), "notable");
    } else if (frame.headline?.[1] === "alarm") {
      desk.tell(words.tell(frame.headline[0]), "alarm");
    } else if (before?.headline?.[1] === "alarm") {
      desk.tell("");
    }
    return "";
  }

  private presentOrigin(): string {
    return `${this.desk.frame.index} ${this.desk.frame.level.board}`;
  }

  private keep(): void {
    const { table } = this.board;
    if (table) this.desk.change((bench) => bench.keepPulled(table));
  }

  private open(mode: Mode, table: Table | undefined): void {
    if (!table) return;
    const { words } = this.desk.app;
    const action = (name: string, label: string, path: string): HTMLElement =>
      button(label, path, () => void this.board.act(name));
    const history = [
      action("undo", words.say("web.undo"), icons.UNDO),
      action("restart", words.say("web.restart"), icons.RESTART),
    ];
    const buttons = {
      play: history,
      replay: [
        action("toggle", words.say("web.pause"), icons.PAUSE),
        action("more", words.say("web.faster"), icons.PLUS),
      ],
      pull: [
        ...history,
        action("toggle", words.say("editor.grip"), icons.GRIP),
        button(words.say("editor.keep"), icons.CHECK, () => this.keep(), "primary"),
      ],
    };
    const back = button(words.say("editor.back"), icons.PENCIL, () => this.close());
    fill(this.bar, this.facts, element("div", { class: "row" }, ...buttons[mode], back));
    [this.mode, this.origin] = [mode, this.presentOrigin()];
    this.onToggle?.(true);
    this.board.setTable(table);
    this.desk.tell(mode === "pull" ? words.say("editor.pulling") : "", "notable");
    this.board.focus();
  }
}
