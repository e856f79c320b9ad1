import { Adviser } from "../player/adviser";
import type { EditorFrame, LevelReview } from "./types";
import type { Worktop } from "./worktop";

/** In milliseconds: the pause in drawing that starts a search, and the time for each kind. */
const PAUSE = 120;
const TIME = 120_000;
const TIME_IN_BATCH = 15_000;

/** Searches the level on the canvas, anew after each change, and other levels on request. */
export class Judge {
  /** The search of the level on the canvas. */
  readonly live: Adviser;
  /** The search that the author has asked for. */
  readonly asked: Adviser;
  onProgress: (() => void) | undefined;
  private board: string | null = null;
  private timer: number | undefined;

  constructor(private readonly desk: Worktop) {
    this.live = new Adviser(desk.app.engine, () => this.onProgress?.());
    this.asked = new Adviser(desk.app.engine, () => undefined);
  }

  follow({ level, index }: EditorFrame): void {
    const board = level.standing === "open" ? level.id : null;
    if (board === this.board) return;
    this.board = board;
    clearTimeout(this.timer);
    this.live.cancel();
    const text = board && this.desk.bench.levelText(index);
    if (board && text)
      this.timer = setTimeout(() => this.search(this.live, board, text, TIME), PAUSE);
  }

  /** Gives every level that has no solution the solver's. `report` hears of each level, then of none. */
  solveAll(report: (index: number | undefined) => void, from = 0): void {
    const { desk } = this;
    for (let index = from; index < desk.frame.count; index++) {
      const { id, solution, standing } = JSON.parse(desk.bench.level(index)) as LevelReview;
      if (solution?.[1] === false) desk.change((bench) => bench.attach(index, solution[0]));
      if (!id || standing !== "open") continue;
      report(index);
      const goOn = (): void => this.solveAll(report, index);
      this.search(this.asked, id, desk.bench.levelText(index), TIME_IN_BATCH, goOn);
      return;
    }
    report(undefined);
  }

  /** Attaches what the optimizer makes of the current level's solution. */
  shorten(): void {
    const { desk } = this;
    const { words } = desk.app;
    const { level, index } = desk.frame;
    if (!level.solution) return;
    const [moves] = level.solution;
    const stop = (): void => this.asked.finishEarly();
    desk.tell(words.say("editor.shortening"), "notable", [words.say("editor.stop"), stop]);
    this.asked.start({ kind: "shorten", board: level.board, moves }, (found) => {
      const shorter = (found ?? []).filter((it) => it !== moves);
      const added = shorter.filter((it) => desk.change((bench) => bench.attach(index, it)));
      const count = added.length;
      desk.tell(
        count ? words.say("editor.shortened", { count }) : words.say("notice.not-shortened"),
      );
    });
  }

  stop(): void {
    clearTimeout(this.timer);
    this.live.cancel();
    this.asked.cancel();
  }

  private search(
    adviser: Adviser,
    id: string,
    text: string,
    time: number,
    then?: () => void,
  ): void {
    adviser.start({ kind: "trial", text, seed: this.desk.app.seed, time }, (finding) => {
      const json = JSON.stringify(finding ?? { verdict: "unknown" });
      this.desk.change((bench) => bench.noteFinding(id, json));
      then?.();
    });
  }
}
