import { actionOfKey, type Table } from "#engine";
import { adoptStyles, setText, voice } from "../dom";
import type { Frame, Message, Spot } from "../engine/types";
import { Words } from "../words";
import styles from "./board.css";
import { clamp, each } from "./camera";
import { Gestures } from "./gestures";
import { View, ZOOM_STEP } from "./view";

const OFFSETS: Record<string, Spot | undefined> = {
  left: [-1, 0],
  up: [0, -1],
  right: [1, 0],
  down: [0, 1],
};

/** `<estiba-board>`, as far as the light player and the full one share it. */
export abstract class Board extends HTMLElement {
  readonly view = new View();
  words = new Words();
  keymap = "arrows";
  table: Table | undefined;
  frame: Frame | undefined;
  protected readonly root = this.attachShadow({ mode: "open" });
  protected readonly voice = voice();
  private timer: number | undefined;
  private clock = 0;
  private isLooking = false;

  constructor() {
    super();
    adoptStyles(this.root, styles);
    this.view.canvas.setAttribute("aria-hidden", "true");
    this.addEventListener("keydown", (event) => {
      // A button inside the board keeps the keys that press it.
      if (event.composedPath()[0] === this || !["Enter", " "].includes(event.key))
        this.press(event);
    });
    this.view.canvas.addEventListener("pointerup", () => this.focus({ preventScroll: true }));
    new Gestures(this.view, {
      act: (name) => this.act(name),
      point: (square) => this.change((table) => table.point(...square)),
      hasBox: (square) => this.table?.hasBox(...square) ?? false,
      selected: () => this.frame?.selected ?? null,
      takesWheel: () => this.takesWheel(),
    });
  }

  get activeKeymap(): string {
    return this.table?.keymap(this.keymap) ?? this.keymap;
  }

  /** The number that a level has in its file. */
  protected abstract numberOf(index: number): number;

  /** Takes an action before the game sees it. False lets it pass. */
  protected abstract intercept(name: string): boolean;

  /** Takes an action that the game has left. False leaves its key to the browser. */
  protected abstract carryOut(name: string): boolean;

  protected abstract takesWheel(): boolean;

  /** Shows the rest of a frame. Returns what a screen reader has not heard of it yet. */
  protected abstract present(frame: Frame, before: Frame | undefined): string;

  connectedCallback(): void {
    if (!this.hasAttribute("tabindex")) this.tabIndex = 0;
    this.setAttribute("role", "application");
  }

  disconnectedCallback(): void {
    clearTimeout(this.timer);
  }

  /** Takes over a game, and frees the last one. */
  setTable(table: Table | undefined): void {
    clearTimeout(this.timer);
    this.view.clear();
    this.table?.free();
    [this.table, this.frame, this.isLooking] = [table, undefined, false];
    if (!table)
      for (const name of ["level", "moves", "state"]) this.removeAttribute(`data-${name}`);
    this.refresh();
  }

  /** Returns whether the action means anything here. */
  act(name: string, isShifted = false): boolean {
    if (!this.table) return this.carryOut(name);
    if (this.look(name) || this.intercept(name)) return true;
    if (this.change((table) => table.act(name, isShifted))) return true;
    if (name !== "more" && name !== "less") return this.carryOut(name);
    this.view.zoom(name === "more" ? ZOOM_STEP : 1 / ZOOM_STEP);
    return true;
  }

  press(event: KeyboardEvent): void {
    // AltGr, which some keyboards need for [ and ], comes as Ctrl and Alt.
    const isAltGraph = event.getModifierState("AltGraph");
    if (!this.table || (event.altKey && !isAltGraph) || event.defaultPrevented) return;
    const withControl = (event.ctrlKey || event.metaKey) && !isAltGraph;
    const name = actionOfKey(this.activeKeymap, event.key, withControl);
    if (withControl && name !== "undo" && name !== "redo") return;
    if (name && this.act(name, event.shiftKey)) event.preventDefault();
  }

  /** Changes the game, and shows it at once. */
  change<Result>(job: (table: Table) => Result): Result | undefined {
    if (!this.table) return undefined;
    try {
      this.passTime();
      return job(this.table);
    } finally {
      this.refresh();
    }
  }

  announce(text: string): void {
    // The same words twice must still be a change, or they would be read only once.
    if (text) setText(this.voice, this.voice.textContent === text ? `${text}\u00a0` : text);
  }

  refresh(): void {
    const { table, frame: before } = this;
    if (!table) return;
    const frame = (this.frame = JSON.parse(table.frame()) as Frame);
    if (typeof before?.dueIn !== "number") this.clock = performance.now();
    clearTimeout(this.timer);
    if (frame.dueIn !== null) this.timer = setTimeout(() => this.change(() => null), frame.dueIn);
    const level = this.numberOf(frame.index);
    const mirrored = { level, moves: frame.moves, state: frame.state };
    for (const [name, value] of Object.entries(mirrored)) {
      if (this.dataset[name] !== String(value)) this.dataset[name] = String(value);
    }
    this.view.show(table, frame);
    const news = this.present(frame, before);
    this.announce([this.list(frame.speech), news].filter(Boolean).join(". "));
    if (frame.state === "solved" && before?.state === "playing" && !frame.isWatching) {
      const detail = { level, moves: frame.moves };
      this.dispatchEvent(
        new CustomEvent("estiba-solved", { bubbles: true, composed: true, detail }),
      );
    }
  }

  private passTime(): void {
    if (typeof this.frame?.dueIn !== "number") return;
    const elapsed = Math.floor(performance.now() - this.clock);
    this.clock += elapsed;
    this.table?.advance(elapsed);
  }

  /** The cursor that reads squares out. `q` is free here, since a page does not quit. */
  private look(name: string): boolean {
    const { table, frame, view } = this;
    if (!table || !frame || !(this.isLooking || name === "quit")) return false;
    const [from, offset] = [view.cursor ?? frame.focus, OFFSETS[name]];
    const describe = (square: Spot): string =>
      this.list(JSON.parse(table.describe(...square)) as Message[]);
    if (offset) {
      const to = each((axis) => clamp(from[axis] + offset[axis], 0, frame.size[axis] - 1));
      view.moveCursor(to, true);
      this.announce(describe(to));
    } else if (name === "confirm" || name === "toggle") {
      this.change(() => table.point(...from));
    } else if (name === "quit" || name === "back") {
      this.isLooking = !this.isLooking;
      view.moveCursor(this.isLooking ? from : undefined, true);
      const opening = (): string => `${this.words.say("speech.looking")} ${describe(from)}`;
      this.announce(this.isLooking ? opening() : this.words.say("speech.playing"));
    } else {
      return false;
    }
    return true;
  }

  private list(messages: Message[]): string {
    return messages.map((message) => this.words.tell(message)).join(", ");
  }
}
