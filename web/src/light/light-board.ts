import { LevelSet } from "#engine";
import { type Drawings, Skin } from "../art/skin";
import { Board } from "../board/board";
import { adoptStyles, element, fill, icon, setText } from "../dom";
import { loadEngine } from "../engine/load";
import { findingOf, type Frame, type SetSummary } from "../engine/types";
import { NEXT, PREVIOUS, REDO, RESTART, UNDO } from "../icons";
import { Words } from "../words";
import styles from "./light.css";

/** Any other key is left to the host page. */
const ACTIONS = /^(left|up|right|down|(un|re)do(-push)?|restart|back|more|less|confirm|.*-level)$/;

const script = document.currentScript;
const SCRIPT_ADDRESS = script instanceof HTMLScriptElement ? script.src : "";

/** The board of a blog: configured by attributes, and storing nothing. */
export class LightBoard extends Board {
  static readonly observedAttributes = ["board", "src", "level", "skin", "lang"];

  private readonly frameElement = element("div", { class: "frame" });
  private readonly stage = element("div", { class: "stage" }, this.view.canvas);
  private readonly line = element("p");
  private readonly skinTrouble = element("small", { class: "alarm" });
  private readonly titleLine = element("b");
  private readonly scores = element("small");
  private set: { levels: LevelSet; summary: SetSummary } | undefined;
  private index = 0;
  /** Counts the loads, so that a slow one cannot undo a later one. */
  private loads = 0;

  constructor() {
    super();
    adoptStyles(this.root, styles);
    this.root.append(this.frameElement, this.voice);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    if (!this.set) void this.load();
  }

  attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    if (old === value) return;
    if (name === "skin") void this.loadSkin(value);
    else if (this.isConnected) void this.load();
  }

  protected numberOf(index: number): number {
    return this.set?.summary.levels[index]?.number ?? 1;
  }

  protected takesWheel(): boolean {
    return this.matches(":focus-within");
  }

  override act(name: string, isShifted?: boolean): boolean {
    return (ACTIONS.test(name) || name === "quit") && super.act(name, isShifted);
  }

  protected intercept(): boolean {
    return false;
  }

  protected carryOut(name: string): boolean {
    const count = this.set?.summary.levels.length ?? 0;
    const isNext = name === "next-level" || (name === "confirm" && this.frame?.state === "solved");
    if (count < 2 || !(isNext || name === "previous-level")) return false;
    this.open((this.index + (isNext ? 1 : count - 1)) % count);
    return true;
  }

  protected present(frame: Frame, before: Frame | undefined): string {
    const tell = this.words.tell.bind(this.words);
    const facts = frame.facts.slice(0, 2).map(([label, value]) => `${tell(label)} ${value}`);
    setText(this.scores, facts.join(" · "));
    const [headline, tone] = frame.headline ?? [];
    const [won] = frame.ending;
    const shown = won ?? (tone !== "quiet" || frame.moves === 0 ? headline : undefined);
    const [text, last] = [shown ? tell(shown) : "", this.line.textContent];
    setText(this.line, text);
    this.line.className = won ? "won" : (tone ?? "");
    this.stage.style.aspectRatio = frame.size.join("/");
    return before && (text !== last || frame.isRefusal) ? text : "";
  }

  private async load(): Promise<void> {
    const load = ++this.loads;
    this.words = new Words(this.closest("[lang]")?.getAttribute("lang"));
    this.frameElement.lang = this.words.code;
    const [bytes, hasEngine] = await Promise.all([this.bytes(), loadEngine().catch(() => false)]);
    if (load !== this.loads) return;
    this.setTable(undefined);
    this.set?.levels.free();
    this.set = undefined;
    if (!hasEngine) this.complain(this.words.say("web.no-engine"));
    else if (typeof bytes === "string") this.complain(bytes);
    else this.read(bytes);
  }

  /** Or else why there are none. */
  private async bytes(): Promise<Uint8Array | string> {
    const [board, address] = [this.getAttribute("board"), this.getAttribute("src")];
    if (board !== null) return new TextEncoder().encode(board);
    if (address === null) return this.words.say("light.no-source");
    const response = await fetch(address).catch(() => undefined);
    const bytes = response?.ok && (await response.arrayBuffer().catch(() => undefined));
    if (bytes) return new Uint8Array(bytes);
    if (!response) return this.words.say("light.unreachable", { address });
    return this.words.say("light.missing", { address, status: response.status });
  }

  private read(bytes: Uint8Array): void {
    try {
      const levels = LevelSet.ofText(bytes);
      const summary = JSON.parse(levels.summary()) as SetSummary;
      this.set = { levels, summary };
      const number = this.getAttribute("level")?.trim();
      const index = number ? summary.levels.findIndex((it) => it.number === Number(number)) : 0;
      const last = summary.levels.length;
      if (index >= 0) this.open(index);
      else this.complain(this.words.say("no-such-level", { number: number ?? "", last }));
    } catch (thrown) {
      const finding = findingOf(thrown);
      const isOtherFormat = finding.message[0] === "no-level";
      this.complain(isOtherFormat ? this.words.say("light.no-level") : this.words.explain(finding));
    }
  }

  private open(index: number): void {
    const { words, set } = this;
    const level = set?.summary.levels[index];
    if (!set || !level) return;
    this.index = index;
    const count = set.summary.levels.length;
    const place = count > 1 && words.say("title.level", { number: level.number, count });
    const names = [place, level.title ?? set.summary.title, level.author];
    setText(this.titleLine, names.filter(Boolean).join(" · "));
    this.setAttribute("aria-label", `${words.say("speech.board")} ${this.titleLine.textContent}`);
    const button = (name: string, path: string, label: string): HTMLElement => {
      const onclick = (): void => {
        this.act(name);
        this.focus({ preventScroll: true });
      };
      return element(
        "button",
        { type: "button", title: label, "aria-label": label, onclick },
        icon(path),
      );
    };
    const bar = element(
      "div",
      { class: "bar" },
      element("div", { class: "names" }, this.titleLine, this.scores),
      button("undo", UNDO, words.say("action.undo")),
      count === 1 && button("redo", REDO, words.say("action.redo")),
      button("restart", RESTART, words.say("action.restart")),
      count > 1 && button("previous-level", PREVIOUS, words.say("action.previous-level")),
      count > 1 && button("next-level", NEXT, words.say("action.next-level")),
    );
    this.setTable(level.error ? undefined : set.levels.play(index));
    if (level.error) this.complain(words.explain(level.error), count > 1 ? bar : undefined);
    else fill(this.frameElement, this.stage, this.line, this.skinTrouble, bar);
    // Only a page of our own may take the focus.
    if (this.hasAttribute("data-focus") && window === top) this.focus({ preventScroll: true });
  }

  private complain(text: string, bar?: HTMLElement): void {
    setText(this.scores, "");
    this.setAttribute("aria-label", text);
    fill(this.frameElement, element("p", { class: "trouble" }, text), bar);
  }

  /** The script holds one skin. A published site has the others beside it. */
  private async loadSkin(name: string | null): Promise<void> {
    const isOwn = !name || name === "harbour";
    const drawings = isOwn ? undefined : await drawingsOf(name);
    if (name !== this.getAttribute("skin")) return;
    this.view.setSkin(new Skin(drawings));
    const words = new Words(this.closest("[lang]")?.getAttribute("lang"));
    setText(this.skinTrouble, isOwn || drawings ? "" : words.say("light.no-skin", { name }));
  }
}

/** A skin is a script, since a page may load one from another origin without CORS. */
function drawingsOf(name: string): Promise<Drawings | undefined> {
  return new Promise((resolve) => {
    const loader: HTMLScriptElement & { drawings?: Drawings } = element("script");
    loader.onload = loader.onerror = () => {
      loader.remove();
      resolve(loader.drawings);
    };
    if (!SCRIPT_ADDRESS || !/^[a-z]+$/.test(name)) resolve(undefined);
    else
      document.head.append(
        Object.assign(loader, { src: new URL(`skins/${name}.js`, SCRIPT_ADDRESS).href }),
      );
  });
}
