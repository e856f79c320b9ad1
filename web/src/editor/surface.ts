import { clamp, each } from "../board/camera";
import { View, ZOOM_STEP } from "../board/view";
import { element, setText, voice } from "../dom";
import type { Message, Spot } from "../engine/types";
import type { Desk } from "./desk";
import { Pointers } from "./pointers";
import type { EditorFrame, Tool } from "./types";

const OFFSETS: Record<string, Spot | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowUp: [0, -1],
  ArrowRight: [1, 0],
  ArrowDown: [0, 1],
};

const ERASER = " ";

/** The canvas of the editor, with a cursor that the keyboard and the pointer share. */
export class Surface {
  readonly view = new View();
  readonly root: HTMLElement;
  cursor: Spot | undefined;
  private readonly voice = voice();
  /** A stroke that lasts while Shift is held. */
  private isShiftStroke = false;

  constructor(private readonly desk: Desk) {
    const label = desk.app.words.say("editor.canvas");
    const attributes = { class: "surface", tabindex: 0, role: "application", "aria-label": label };
    this.root = element("div", attributes, this.view.canvas, this.voice);
    this.view.canvas.setAttribute("aria-hidden", "true");
    this.view.setSkin(desk.app.skin);
    this.root.addEventListener("keydown", (event) => {
      if (!event.ctrlKey && !event.metaKey && this.takeKey(event)) event.preventDefault();
    });
    this.root.addEventListener("keyup", ({ key }) => {
      if (key === "Shift" && this.isShiftStroke) this.release();
    });
    this.root.addEventListener("blur", () => this.release());
    new Pointers(this.view, {
      press: (square, erases) => {
        this.root.focus({ preventScroll: true });
        this.point(square, false);
        this.press(erases ? ERASER : desk.symbol, erases ? "pencil" : desk.tool);
      },
      move: (square) => this.point(square, false),
      release: () => this.release(),
      cancel: () => desk.change((bench) => bench.cancel()),
    });
  }

  show({ epoch, size }: EditorFrame): void {
    const focus = each((axis) => size[axis] >> 1);
    const still = { figures: [], motions: [], isJump: true, moves: 0, playback: null };
    this.view.show(this.desk.bench, { epoch, size, focus, ...still });
    this.cursor &&= this.within(this.cursor);
    this.view.cursor = this.cursor;
  }

  private within(square: Spot): Spot {
    return each((axis) => clamp(square[axis], 0, this.desk.frame.size[axis] - 1));
  }

  private point(square: Spot, follows: boolean): void {
    const to = this.within(square);
    if (to.join() === this.cursor?.join()) return;
    this.view.moveCursor((this.cursor = to), follows);
    if (this.desk.frame.isDrawing) this.desk.change((bench) => bench.drag(...to));
  }

  private press(symbol: string, tool: Tool): boolean {
    const at = (this.cursor ??= this.desk.frame.corner);
    return this.desk.change((bench) => bench.press(...at, tool, symbol)) ?? false;
  }

  /** The canvas may grow, and the cursor stays on its square of the board. */
  private release(): void {
    const { desk, cursor } = this;
    this.isShiftStroke = false;
    if (!desk.frame.isDrawing || !cursor) return;
    const { corner } = desk.frame;
    desk.change((bench) => bench.release());
    this.point(
      each((axis) => cursor[axis] + desk.frame.corner[axis] - corner[axis]),
      false,
    );
  }

  private takeKey({ key, shiftKey }: KeyboardEvent): boolean {
    const { desk } = this;
    const [offset, { isDrawing, hasSelection, size }] = [OFFSETS[key], desk.frame];
    const from = (this.cursor ??= each((axis) => size[axis] >> 1));
    if (offset) {
      if (shiftKey && !isDrawing) this.isShiftStroke = this.press(desk.symbol, desk.tool);
      this.point(
        each((axis) => from[axis] + offset[axis]),
        true,
      );
    } else if (key === " " || key === "Enter") {
      if (!isDrawing) this.press(desk.symbol, desk.tool);
      if (isDrawing || desk.tool === "pencil" || desk.tool === "fill") this.release();
    } else if (key === "Escape") {
      desk.change((bench) => bench.cancel() || bench.reshape("deselect"));
    } else if (key === "Delete" || key === "Backspace") {
      if (hasSelection) desk.change((bench) => bench.reshape("erase"));
      else if (this.press(ERASER, "pencil")) this.release();
    } else if (key === "PageUp" || key === "PageDown") {
      this.view.zoom(key === "PageUp" ? ZOOM_STEP : 1 / ZOOM_STEP);
    } else if (/^.$/u.test(key) && this.press(key, "pencil")) {
      this.release();
    } else {
      return false;
    }
    const words = JSON.parse(desk.bench.describe(...this.cursor)) as Message[];
    setText(this.voice, words.map((message) => desk.app.words.tell(message)).join(", "));
    return true;
  }
}
