// The file of `estiba edit`: saving it, and noticing when something else changes it.

import { Workbench } from "#engine";

import type { Finding } from "../engine/types";
import type { Words } from "../words";
import { ask, type Reply } from "../player/storage/server";
import type { FileContents } from "./types";
import type { Worktop } from "./worktop";

const WATCH_MILLISECONDS = 1500;

export interface FileOnDisk {
  contents: FileContents;
  version: string;
}

/** The answer, or why there is none. */
function inWords<Answer>(words: Words, reply: Reply<Answer>): Answer | string {
  if ("answer" in reply) return reply.answer;
  return reply.cause ? words.tell(reply.cause) : words.say("editor.no-server");
}

export async function fetchFile(words: Words): Promise<FileOnDisk | string> {
  return inWords(words, await ask<FileOnDisk>("file"));
}

/** What is wrong with the file as a whole. */
export function noticesOf(words: Words, bench: Workbench): string[] {
  return (JSON.parse(bench.notices()) as Finding[]).map((finding) => words.explain(finding));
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
    const json = desk.change((bench) => bench.save());
    if (!json || this.isBusy) return;
    const [{ bytes, companion }, { revision }] = [JSON.parse(json) as FileContents, desk.frame];
    const version = (overwrites ? this.conflict : undefined) ?? this.version;
    this.isBusy = true;
    const saving = { bytes, companion, version };
    const saved = inWords(
      words,
      await ask<{ version: string; written: string[] }>("file", "PUT", saving),
    );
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
    const { words } = desk.app;
    const file = await fetchFile(words);
    if (typeof file !== "string" && !drops && this.isUnsaved) return;
    const read = ({ contents }: FileOnDisk): Workbench | undefined =>
      desk.change((old) =>
        Workbench.ofFile(JSON.stringify({ ...contents, symbols: old.symbols() })),
      );
    const bench = typeof file === "string" ? undefined : read(file);
    if (bench && typeof file !== "string") {
      desk.replace(bench);
      this.settle(file.version, desk.frame.revision);
      desk.tell(
        [words.say("editor.reloaded", { name: this.name }), ...noticesOf(words, bench)].join(" "),
      );
      return;
    }
    // What is here may now be the only copy.
    this.savedRevision = undefined;
    desk.draft.keepSoon(desk);
    if (typeof file === "string") desk.tell(file, "alarm");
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
    const reply = await ask<{ version: string }>("file/version");
    if ("cause" in reply || this.isBusy || known !== this.version) return;
    const { version } = reply.answer;
    if (version === (this.conflict ?? known)) return;
    if (!this.isUnsaved && !this.desk.frame.isDrawing) await this.reload(false);
    if (known !== this.version) return;
    this.conflict = version === known ? undefined : version;
    this.desk.refresh();
  }
}
