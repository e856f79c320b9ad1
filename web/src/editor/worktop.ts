import type { Workbench } from "#engine";

import type { Tone } from "../engine/types";
import type { App, Notice } from "../player/app";
import type { EditorFrame } from "./types";

/** The desk, as the parts that it owns see it: the judge, the draft and the file. */
export interface Worktop {
  readonly app: App;
  readonly bench: Workbench;
  readonly frame: EditorFrame;
  readonly draft: { keepSoon(desk: Worktop): void };
  readonly file: { name: string; version: string; isUnsaved: boolean } | undefined;

  change<Result>(job: (bench: Workbench) => Result): Result | undefined;
  replace(bench: Workbench): void;
  refresh(): void;
  tell(text: string, tone?: Tone, offer?: Notice["offer"]): void;
}
