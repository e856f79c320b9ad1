// The file of `estiba edit`: saving it, and noticing when something else changes it.

import { Workbench } from "#engine";

import type { Message } from "../engine/types";
import type { Words } from "../words";
import type { Exported } from "./types";
import type { Worktop } from "./worktop";

const WATCH_MILLISECONDS = 1500;

interface Contents {
  text: string;
  version: string;
  warnings: Message[];
}

/** The answer, or why there is none. */
async function ask<Answer>(words: Words, path: string, body?: object): Promise<Answer | string> {
  const headers = { "Content-Type": "application/json" };
  // With no referrer, a browser would send `null` for the origin.
  const put = { method: "PUT", headers, body: JSON.stringify(body), referrerPolicy: "same-origin" };
  const options = body && (put as RequestInit);
  const response = await fetch(path + location.search, options).catch(() => undefined);
  const answer: unknown = await response?.json().catch(() => undefined);
  if (answer === undefined) return words.say("editor.no-server");
  return response?.ok ? (answer as Answer) : words.tell(answer as Message);
}

export function fetchFile(words: Words): Promise<Contents | string> {
  return ask(words, "file");
}

export class EditedFile {
  /** The file's version on disk, while that is not the one being edited. */
  conflict: string | undefined;
  private isBusy = false;
  private readonly timer = setInterval(() => void this.watch(), WATCH_MILLISECONDS);

  constructor(
    private readonly desk: Worktop,
    readonly name: string,
    public version: string,
    /** That of the set when the file last held it. */
    private savedRevision: number | undefined,
  ) {}

  get isUnsaved(): boolean {
    return this.desk.frame.revision !== this.savedRevision;
  }

  async save(overwrites = false): Promise<void> {
    const { desk } = this;
    const { words } = desk.app;
    const json = desk.change((bench) => bench.export(""));
    if (!json || this.isBusy) return;
    const [{ text }, { revision }] = [JSON.parse(json) as Exported, desk.frame];
    const version = (overwrites ? this.conflict : undefined) ?? this.version;
    this.isBusy = true;
    const saved = await ask<{ version: string; written: string[] }>(words, "file", {
      text,
      version,
    });
    this.isBusy = false;
    if (typeof saved === "string") {
      desk.tell(saved, "alarm");
      await this.watch();
    } else {
      this.settle(saved.version, revision);
      desk.tell(words.say("editor.saved", { names: saved.written.join(", ") }));
    }
  }

  /** Takes the file as it is. Unless `drops`, only if there are no changes to lose by then. */
  async reload(drops: boolean): Promise<void> {
    const { desk } = this;
    const contents = await fetchFile(desk.app.words);
    if (typeof contents === "string") {
      // What is here may now be the only copy.
      this.savedRevision = undefined;
      desk.draft.keepSoon(desk);
      desk.tell(contents, "alarm");
    } else if (drops || !this.isUnsaved) {
      desk.replace(Workbench.ofText(contents.text));
      this.settle(contents.version, desk.frame.revision);
      const { words } = desk.app;
      const warnings = contents.warnings.map((it) => words.tell(it));
      desk.tell([words.say("editor.reloaded", { name: this.name }), ...warnings].join(" "));
    }
  }

  stop(): void {
    clearInterval(this.timer);
  }

  private settle(version: string, revision: number): void {
    [this.version, this.savedRevision, this.conflict] = [version, revision, undefined];
    this.desk.draft.keepSoon(this.desk);
    this.desk.refresh();
  }

  private async watch(): Promise<void> {
    const known = this.version;
    const now = await ask<{ version: string }>(this.desk.app.words, "file/version");
    if (typeof now === "string" || this.isBusy || known !== this.version) return;
    if (now.version === (this.conflict ?? known)) return;
    if (!this.isUnsaved && !this.desk.frame.isDrawing) await this.reload(false);
    if (known !== this.version) return;
    this.conflict = now.version === known ? undefined : now.version;
    this.desk.refresh();
  }
}
