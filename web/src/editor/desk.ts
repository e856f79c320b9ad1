import type { Workbench } from "#engine";

import { type Finding, findingOf, type Tone } from "../engine/types";
import type { App, Notice } from "../player/app";
import { explainByLevel } from "../player/explaining";
import type { Draft } from "./drafts";
import type { EditedFile } from "./edited-file";
import { Judge } from "./judge";
import type { EditorFrame, Overlays, Tool } from "./types";
import type { Worktop } from "./worktop";

export interface DeskWatcher {
  show?(frame: EditorFrame): void;
  tell?(notice: Notice): void;
}

/** The set being edited, and the author's choice of tool. Every change goes through here. */
export class Desk implements Worktop {
  frame: EditorFrame;
  tool: Tool = "pencil";
  symbol = "#";
  readonly overlays: Overlays = { dead: false, unused: false, unmoved: false };
  readonly watchers = new Set<DeskWatcher>();
  readonly judge: Judge;
  /** Present under `estiba edit FILE`. */
  file: EditedFile | undefined;

  constructor(
    readonly app: App,
    public bench: Workbench,
    readonly draft: Draft,
  ) {
    this.judge = new Judge(this);
    this.frame = this.nextFrame();
  }

  /** Changes the set, and shows it. If the engine refuses, says why. */
  change<Result>(job: (bench: Workbench) => Result): Result | undefined {
    let result: Result | undefined;
    const refusal = this.refusalOf((bench) => (result = job(bench)));
    const { words } = this.app;
    if (refusal?.level) {
      const index = refusal.level - 1;
      const show = (): void => this.change((bench) => bench.goTo(index));
      const offer: Notice["offer"] = [words.say("editor.show-level"), show];
      this.tell(
        explainByLevel(words, refusal),
        "alarm",
        index === this.frame.index ? undefined : offer,
      );
    } else if (refusal) {
      this.tell(words.explain(refusal), "alarm");
    }
    return result;
  }

  /** As `change`, for a caller that has a better place for a refusal. */
  refusalOf(job: (bench: Workbench) => unknown): Finding | undefined {
    try {
      job(this.bench);
      return undefined;
    } catch (thrown) {
      return findingOf(thrown);
    } finally {
      this.refresh();
    }
  }

  /** Takes another set in place of this one. */
  replace(bench: Workbench): void {
    const old = this.bench;
    bench.goTo(this.frame.index);
    this.bench = bench;
    this.frame = this.nextFrame();
    this.refresh();
    old.free();
  }

  refresh(): void {
    const before = this.frame;
    const frame = (this.frame = this.nextFrame());
    if (frame.revision !== before.revision) this.tell("");
    if (frame.revision !== before.revision || frame.index !== before.index)
      this.draft.keepSoon(this);
    if (!frame.palette.some(({ symbol }) => symbol === this.symbol)) this.symbol = "#";
    this.judge.follow(frame);
    for (const watcher of this.watchers) watcher.show?.(frame);
  }

  tell(text: string, tone: Tone = "strong", offer?: Notice["offer"]): void {
    for (const watcher of this.watchers)
      watcher.tell?.(offer ? { text, tone, offer } : { text, tone });
  }

  private nextFrame(): EditorFrame {
    return JSON.parse(this.bench.frame(JSON.stringify(this.overlays))) as EditorFrame;
  }
}
