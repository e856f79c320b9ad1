import type { EditorFrame, Overlays, StoredMoves } from "#engine";
import { type Child, element, fill } from "../dom";
import * as icons from "../icons";
import { button, checkbox, div, iconButton } from "../player/widgets";
import type { EditSession } from "./session";
import { TextField } from "./fields";
import type { PlayTest } from "./play-test";

/** All about the level but its squares: overlays, words, stored moves, and the text view. */
export class Inspector {
  readonly root: HTMLElement;
  private readonly fields: TextField[];
  private readonly overlays: HTMLElement;
  private readonly text: HTMLDetailsElement;
  private readonly stored = element("ul", { class: "stored" });
  private readonly shorten: HTMLButtonElement;
  private shownStored = "";

  constructor(
    private readonly session: EditSession,
    private readonly playTest: PlayTest,
  ) {
    const { words } = session.app;
    const part = (title: string, open: boolean, ...children: Child[]): HTMLDetailsElement =>
      element("details", { open }, element("summary", {}, title), element("div", {}, ...children));
    const overlay = (name: keyof Overlays, label: string): HTMLElement =>
      checkbox(label, (isOn) => session.change(() => (session.overlays[name] = isOn)));
    const board = new TextField(session, "board", words.say("editor.text-label"), 10);
    const texts = [
      new TextField(session, "level-title", words.say("heading.title")),
      new TextField(session, "level-author", words.say("editor.level-author")),
      new TextField(session, "level-notes", words.say("editor.notes"), 2),
    ];
    this.fields = [board, ...texts];
    this.shorten = button(words.say("editor.shorten"), icons.SHORTEN, () =>
      session.searches.shorten(),
    );
    this.overlays = part(
      words.say("editor.overlays"),
      true,
      overlay("dead", words.say("editor.show-dead")),
      overlay("unused", words.say("editor.show-unused")),
      overlay("unmoved", words.say("editor.show-unmoved")),
    );
    this.text = part(words.say("editor.text"), false, board.root);
    this.root = div(
      "inspector",
      this.overlays,
      part(words.say("heading.level"), true, ...texts.map((field) => field.root)),
      part(words.say("heading.solutions"), true, this.stored, this.shorten),
      this.text,
    );
  }

  show({ level, isWorld, hasBadText }: EditorFrame): void {
    for (const field of this.fields) field.show();
    if (hasBadText && !this.text.open) {
      this.text.open = true;
      this.text.scrollIntoView({ block: "nearest" });
    }
    this.overlays.hidden = isWorld;
    this.shorten.hidden = isWorld || !level.solution;
    const key = JSON.stringify(level.stored);
    if (key === this.shownStored) return;
    this.shownStored = key;
    const none = element(
      "li",
      {},
      element("small", {}, this.session.app.words.say("editor.no-stored")),
    );
    const items = level.stored.map((stored, index) => this.item(stored, index));
    fill(this.stored, ...(items.length > 0 ? items : [none]));
  }

  private item({ name, moves, words: message, isBroken }: StoredMoves, index: number): HTMLElement {
    const { session } = this;
    const { words } = session.app;
    const title = name ?? String(index + 1);
    const remove = (): void => session.change((editor) => editor.removeSolution(index));
    const replay = (): void => this.playTest.play(moves);
    const state = element("small", { class: isBroken && "alarm" }, words.sentence(message));
    return element(
      "li",
      {},
      element("div", {}, element("b", {}, title), state),
      iconButton(words.say("editor.replay", { name: title }), icons.PLAY, replay),
      iconButton(words.say("web.delete", { name: title }), icons.TRASH, remove),
    );
  }
}
