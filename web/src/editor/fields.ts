import type { Diagnostic, Field } from "#engine";
import { element, fill } from "../dom";
import type { EditSession } from "./session";

const MOST_MISTAKES = 5;

/** A text that follows the set, and changes it as it is typed. */
export class TextField {
  readonly root: HTMLElement;
  readonly input: HTMLInputElement | HTMLTextAreaElement;
  private readonly mistakes = element("div", { class: "mistakes", role: "status" });
  private isTyping = false;
  private shown: string | undefined;
  private shownMistakes = "[]";

  constructor(
    private readonly session: EditSession,
    private readonly name: Field | "board",
    label: string,
    rows = 0,
  ) {
    const oninput = (): void => this.applyInput();
    const isCode = name === "board" || name === "header";
    const code = isCode && {
      class: "code",
      wrap: "off",
      spellcheck: "false",
      autocapitalize: "off",
    };
    this.input = rows
      ? element("textarea", { rows, oninput, ...code })
      : element("input", { type: "text", oninput });
    const labelled = element("label", { class: "stacked" }, element("span", {}, label), this.input);
    this.root = element("div", { class: `field-${name}` }, labelled, this.mistakes);
  }

  /** What is being typed is left alone, since the engine tidies it. */
  show(): void {
    const { editor, frame } = this.session;
    const text = this.name === "board" ? editor.text() : editor.field(this.name);
    const key = `${frame.index} ${text}`;
    if (!this.isTyping && key !== this.shown) this.input.value = text;
    this.shown = key;
    if (frame.isDrawing) return;
    const ofHeader = this.name === "header" ? editor.mistakesInHeader() : [];
    const mistakes = this.name === "board" ? editor.mistakesInText(this.input.value) : ofHeader;
    if (JSON.stringify(mistakes) === this.shownMistakes) return;
    this.shownMistakes = JSON.stringify(mistakes);
    this.input.ariaInvalid = String(mistakes.some((mistake) => mistake.isError));
    fill(this.mistakes, ...mistakes.slice(0, MOST_MISTAKES).map((mistake) => this.item(mistake)));
  }

  /** Pressing it marks the place. */
  private item(mistake: Diagnostic): HTMLElement {
    const onclick = (): void => {
      const [line, column] = mistake.place ?? [1, 1];
      const lines = this.input.value.split("\n");
      const characters = Array.from(lines[line - 1] ?? "");
      const lineStart = characters.slice(0, column - 1).join("");
      const start = [...lines.slice(0, line - 1), lineStart].join("\n");
      const [word = ""] = /^\p{L}+|^./u.exec(characters.slice(column - 1).join("")) ?? [];
      this.input.focus();
      this.input.setSelectionRange(start.length, start.length + word.length);
    };
    const attributes = { type: "button", class: mistake.isError && "alarm", onclick };
    return element("button", attributes, this.session.app.words.explain(mistake));
  }

  private applyInput(): void {
    const { session, name, input } = this;
    this.isTyping = true;
    session.change((editor) =>
      name === "board" ? editor.setText(input.value) : editor.setField(name, input.value),
    );
    this.isTyping = false;
  }
}
