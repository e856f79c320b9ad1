import type { BoardCommand, EditorFrame, Tool } from "#engine";
import { Tiles } from "../art/tiles";
import { element, fill } from "../dom";
import * as icons from "../icons";
import { div, iconButton } from "../player/widgets";
import { copy, pasteByButton } from "./clipboard";
import type { EditSession } from "./session";
import * as drawing from "./icons";

/** In CSS pixels. */
const SWATCH = 36;

/** Undo and redo, in the order of a frame's `history`. */
export function historyButtons(session: EditSession): HTMLButtonElement[] {
  const { words } = session.app;
  return [
    iconButton(words.say("web.undo"), icons.UNDO, () => session.change((it) => it.undo())),
    iconButton(words.say("web.redo"), icons.REDO, () => session.change((it) => it.redo())),
  ];
}

/** What to paint with, how, and what else can be done to the board. */
export class Tools {
  readonly palette: HTMLElement;
  readonly bar: HTMLElement;
  private readonly modes = new Map<Tool, HTMLButtonElement>();
  private readonly history: HTMLButtonElement[];
  private readonly cut: HTMLButtonElement;
  private shownPalette = "";

  constructor(private readonly session: EditSession) {
    const { words } = session.app;
    const group = (label: string, ...buttons: HTMLElement[]): HTMLElement =>
      element("div", { role: "group", "aria-label": label }, ...buttons);
    const mode = (tool: Tool, label: string, path: string): HTMLElement => {
      const made = iconButton(label, path, () => session.change(() => (session.tool = tool)));
      this.modes.set(tool, made);
      return made;
    };
    const reshape = (how: BoardCommand, label: string, path: string): HTMLElement =>
      iconButton(label, path, () => session.change((editor) => editor.apply(how)));
    this.history = historyButtons(session);
    this.cut = iconButton(words.say("editor.cut"), drawing.CUT, () => copy(session, true));
    this.palette = group(words.say("editor.palette"));
    this.palette.className = "palette";
    this.bar = div(
      "tools",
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
        iconButton(words.say("web.copy"), icons.COPY, () => copy(session, false)),
        iconButton(words.say("web.paste"), icons.PASTE, () => void pasteByButton(session)),
      ),
    );
  }

  show(frame: EditorFrame): void {
    const { session } = this;
    for (const [tool, made] of this.modes) made.ariaPressed = String(tool === session.tool);
    this.history.forEach((made, index) => (made.disabled = !frame.history[index]));
    this.cut.disabled = !frame.hasSelection;
    const legend = frame.palette.map((swatch) => swatch.words);
    const key = JSON.stringify([frame.isWorld && frame.scene.version, legend]);
    if (key !== this.shownPalette) this.drawPalette(frame);
    this.shownPalette = key;
    for (const made of this.palette.querySelectorAll("button"))
      made.ariaPressed = String(made.value === session.symbol);
  }

  private drawPalette({ palette }: EditorFrame): void {
    const { session } = this;
    const { words, skin } = session.app;
    const tiles = new Tiles(session.editor, skin, Math.round(SWATCH * devicePixelRatio));
    const swatches = palette.map(({ symbol, words: messages, tiles: layers }) => {
      const label = symbol === " " ? words.say("editor.eraser") : words.list(messages);
      const onclick = (): void => {
        session.symbol = symbol;
        session.change(() => (session.tool = session.tool === "select" ? "pencil" : session.tool));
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
