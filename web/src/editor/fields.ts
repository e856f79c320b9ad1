import { element, setText } from "../dom";
import type { Desk } from "./desk";

/** A text that follows the set, and changes it as it is typed. */
export class TextField {
  readonly root: HTMLElement;
  readonly input: HTMLInputElement | HTMLTextAreaElement;
  private readonly complaint = element("small", { class: "alarm", role: "status" });
  private isTyping = false;
  private shown: string | undefined;

  /** `name` is that of one of the engine's fields, or `board`. */
  constructor(
    private readonly desk: Desk,
    private readonly name: string,
    label: string,
    rows = 0,
  ) {
    const oninput = (): void => this.take();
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
    this.root = element("div", {}, labelled, this.complaint);
  }

  /** What is being typed is left alone, since the engine tidies it. */
  show(): void {
    const { bench, frame } = this.desk;
    const text = this.name === "board" ? bench.text() : bench.field(this.name);
    const key = `${frame.index} ${text}`;
    if (!this.isTyping && key !== this.shown) {
      this.input.value = text;
      setText(this.complaint, "");
    }
    this.shown = key;
  }

  private take(): void {
    const { desk, name, input } = this;
    this.isTyping = true;
    const refusal = desk.refusalOf((bench) =>
      name === "board" ? bench.setText(input.value) : bench.setField(name, input.value),
    );
    this.isTyping = false;
    setText(this.complaint, refusal ? desk.app.words.explain(refusal) : "");
  }
}
