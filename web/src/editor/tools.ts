import { Tiles } from "../art/tiles";
import { element, fill } from "../dom";
import * as icons from "../icons";
import { iconButton } from "../player/controls";
import { copy, pasteByButton } from "./clipboard";
import type { Desk } from "./desk";
import * as drawing from "./icons";
import type { EditorFrame, Tool } from "./types";

/** In CSS pixels. */
const SWATCH = 36;

/** What to paint with, how, and what else can be done to the board. */
export class Tools {
  readonly palette: HTMLElement;
  readonly bar: HTMLElement;
  private readonly modes = new Map<Tool, HTMLButtonElement>();
  private readonly history: HTMLButtonElement[];
  private readonly cut: HTMLButtonElement;
  private shownPalette = "";

  constructor(private readonly desk: Desk) {
    const { words } = desk.app;
    const group = (label: string, ...buttons: HTMLElement[]): HTMLElement =>
      element("div", { role: "group", "aria-label": label }, ...buttons);
    const mode = (tool: Tool, label: string, path: string): HTMLElement => {
      const made = iconButton(label, path, () => desk.change(() => (desk.tool = tool)));
      this.modes.set(tool, made);
      return made;
    };
    const reshape = (how: string, label: string, path: string): HTMLElement =>
      iconButton(label, path, () => desk.change((bench) => bench.reshape(how)));
    this.history = [
      iconButton(words.say("web.undo"), icons.UNDO, () => desk.change((bench) => bench.undo())),
      iconButton(words.say("web.redo"), icons.REDO, () => desk.change((bench) => bench.redo())),
    ];
    this.cut = iconButton(words.say("editor.cut"), drawing.CUT, () => copy(desk, true));
    this.palette = group(words.say("editor.palette"));
    this.palette.className = "palette";
    this.bar = element(
      "div",
      { class: "tools" },
      group(
        words.say("editor.tools"),
        mode("pencil", words.say("editor.pencil"), icons.PENCIL),
        mode("line", words.say("editor.line"), drawing.LINE),
        mode("rectangle", words.say("editor.rectangle"), drawing.RECTANGLE),
        mode("fill", words.say("editor.fill"), drawing.FILL),
        mode("select", words.say("editor.select"), drawing.SELECT),
      ),
      group(words.say("editor.history"), ...this.history),
      group(
        words.say("editor.shape"),
        reshape("turn", words.say("editor.turn"), icons.TURN),
        reshape("mirror", words.say("editor.mirror"), icons.MIRROR),
        reshape("wall-in", words.say("editor.wall-in"), drawing.WALL_IN),
        reshape("trim", words.say("editor.trim"), drawing.TRIM),
      ),
      group(
        words.say("editor.clipboard"),
        this.cut,
        iconButton(words.say("web.copy"), icons.COPY, () => copy(desk, false)),
        iconButton(words.say("web.paste"), icons.PASTE, () => void pasteByButton(desk)),
      ),
    );
  }

  show(frame: EditorFrame): void {
    const { desk } = this;
    for (const [tool, made] of this.modes) made.ariaPressed = String(tool === desk.tool);
    this.history.forEach((made, index) => (made.disabled = !frame.history[index]));
    this.cut.disabled = !frame.hasSelection;
    const key = JSON.stringify([frame.isWorld && frame.epoch, frame.palette.map((it) => it.words)]);
    if (key !== this.shownPalette) this.drawPalette(frame);
    this.shownPalette = key;
    for (const made of this.palette.querySelectorAll("button"))
      made.ariaPressed = String(made.value === desk.symbol);
  }

  private drawPalette({ palette }: EditorFrame): void {
    const { desk } = this;
    const { words, skin } = desk.app;
    const tiles = new Tiles(desk.bench, skin, Math.round(SWATCH * devicePixelRatio));
    const swatches = palette.map(({ symbol, words: messages, tiles: layers }) => {
      const name = messages.map((message) => words.tell(message)).join(", ");
      const label = symbol === " " ? words.say("editor.eraser") : name;
      const onclick = (): void => {
        desk.symbol = symbol;
        desk.change(() => (desk.tool = desk.tool === "select" ? "pencil" : desk.tool));
      };
      const picture = element("canvas", { width: tiles.width, height: tiles.height });
      picture.getContext("2d")?.drawImage(tiles.get(...layers), 0, 0);
      const attributes = { type: "button", value: symbol, title: label, "aria-label": label };
      const key = element("kbd", { "aria-hidden": "true" }, symbol === " " ? "⌫" : symbol);
      return element("button", { ...attributes, onclick }, picture, key);
    });
    fill(this.palette, ...swatches);
  }
}
