import { element, fill } from "../../dom";
import type { Frame } from "../../engine/types";
import * as icons from "../../icons";
import type { App } from "../app";
import { button, iconButton } from "../controls";
import { showMenu } from "../dialogs/menu";

type Tool = [action: string, label: string, path: string];

/** The buttons under the board: those for what is being played, or the controls of a replay. */
export class Toolbar {
  readonly root = element("div", { class: "toolbar" });
  private readonly scrubber: HTMLInputElement;
  private shown = "";

  constructor(private readonly app: App) {
    const label = app.words.say("web.scrubber");
    this.scrubber = element("input", { type: "range", min: 0, "aria-label": label });
    this.scrubber.addEventListener("input", () => {
      const step = this.scrubber.valueAsNumber;
      app.board.change((table) => table.seek(step));
    });
  }

  show(frame: Frame): void {
    const tools = frame.playback ? this.replayTools(frame) : this.gameTools(frame);
    this.scrubber.max = String(frame.steps);
    this.scrubber.valueAsNumber = frame.moves;
    if (tools.join() === this.shown) return;
    this.shown = tools.join();
    const focused = [...this.root.querySelectorAll("button")].indexOf(
      document.activeElement as HTMLButtonElement,
    );
    const act = (action: string) => (): void => {
      if (action === "menu") showMenu(this.app);
      else this.app.board.act(action);
    };
    const buttons = tools.map(([action, label, path]) =>
      frame.playback
        ? iconButton(label, path, act(action))
        : button(label, path, act(action), "tool"),
    );
    this.root.classList.toggle("replay", Boolean(frame.playback));
    // The scrubber stays in place, or a drag of it would end when it pauses the replay.
    if (frame.playback && this.scrubber.isConnected) {
      for (const old of this.root.querySelectorAll("button")) old.remove();
      this.root.append(...buttons);
    } else {
      fill(this.root, frame.playback && this.scrubber, ...buttons);
    }
    (buttons[focused] ?? (focused >= 0 ? this.app.board : undefined))?.focus();
  }

  private replayTools(frame: Frame): Tool[] {
    const { words } = this.app;
    const isRunning = frame.playback?.[0] === false && frame.moves < frame.steps;
    const takeOver: Tool = ["confirm", words.say("web.take-over"), icons.FLAG];
    return [
      ["less", words.say("web.slower"), icons.MINUS],
      isRunning
        ? ["toggle", words.say("web.pause"), icons.PAUSE]
        : ["toggle", words.say("web.play"), icons.PLAY],
      ["more", words.say("web.faster"), icons.PLUS],
      ...(frame.isWatching && !frame.world ? [takeOver] : []),
      ["back", words.say("web.stop"), icons.CLOSE],
    ];
  }

  private gameTools({ world, grips }: Frame): Tool[] {
    const { words } = this.app;
    const history: Tool[] = [
      ["undo", words.say("web.undo"), icons.UNDO],
      ["redo", words.say("web.redo"), icons.REDO],
    ];
    const restart: Tool = ["restart", words.say("web.restart"), icons.RESTART];
    const menu: Tool = ["menu", words.say("web.more"), icons.MORE];
    if (world?.tick) {
      const [label, path] = world.isPaused
        ? [words.say("web.play"), icons.PLAY]
        : [words.say("web.pause"), icons.PAUSE];
      return [["toggle", label, path], restart, menu];
    }
    if (world) return [...history, restart, ["wait", words.say("web.wait"), icons.WAIT], menu];
    if (grips === null) {
      const hint: Tool = ["hint", words.say("action.hint"), icons.HINT];
      return [
        ...history,
        restart,
        hint,
        ["reverse", words.say("badge.reverse"), icons.REVERSE],
        menu,
      ];
    }
    const grip: Tool = [
      "toggle",
      grips ? words.say("web.let-go") : words.say("web.grip"),
      icons.GRIP,
    ];
    return [...history, restart, grip, ["reverse", words.say("web.forward"), icons.REVERSE], menu];
  }
}
