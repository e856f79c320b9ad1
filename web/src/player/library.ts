import { LevelSet } from "#engine";
import { fromBase64 } from "../engine/load";
import { type Finding, findingOf, type SetSummary } from "../engine/types";
import type { LevelInfo, PublishedSet, SetDetails } from "./types";

/** Where a set is from: the page itself, a file or text that is kept, or a link that is not. */
export type Source = "page" | "file" | "passing";

export interface OpenSet {
  engine: LevelSet;
  summary: SetSummary;
  details: SetDetails;
}

/** A set in the list. It is read when it is first needed. */
export class Book {
  private outcome: OpenSet | Finding | undefined;
  private content: Uint8Array<ArrayBuffer> | undefined;

  constructor(
    readonly source: Source,
    /** Names it in addresses. */
    readonly key: string,
    readonly name: string,
    /** Names it in the progress. */
    readonly file: string,
    private readonly load: () => Uint8Array<ArrayBuffer>,
    /** As `--symbols` takes them. */
    readonly symbols = "",
  ) {}

  static published({ key, name, file, text, pack }: PublishedSet): Book {
    const load = (): Uint8Array<ArrayBuffer> =>
      pack === null ? new TextEncoder().encode(text ?? "") : fromBase64(pack);
    return new Book("page", key, name, file ?? key, load);
  }

  static of(source: Source, name: string, bytes: Uint8Array<ArrayBuffer>, symbols?: string): Book {
    return new Book(source, "", name, name, () => bytes, symbols);
  }

  /** Text with no file. It is named after its title, if it has one. */
  static ofText(otherName: string, text: string): Book {
    const book = Book.of("passing", otherName, new TextEncoder().encode(text));
    return book.named("passing", book.title);
  }

  /** The same set under the name that storage has for it. */
  keptAs(name: string): Book {
    return this.named("file", name);
  }

  get bytes(): Uint8Array<ArrayBuffer> {
    return (this.content ??= this.load());
  }

  get set(): OpenSet | undefined {
    const outcome = (this.outcome ??= this.read());
    return "engine" in outcome ? outcome : undefined;
  }

  get refusal(): Finding | undefined {
    return this.set ? undefined : (this.outcome as Finding);
  }

  get isLocked(): boolean {
    return /^passphrase\.(needed|wrong)$/.test(this.refusal?.message[0] ?? "");
  }

  get title(): string {
    return this.set?.summary.title ?? this.name;
  }

  unlock(passphrase: string): void {
    this.outcome = this.read(passphrase);
  }

  indexOf(number: number | undefined): number | undefined {
    const index = this.set?.summary.levels.findIndex((level) => level.number === number) ?? -1;
    return index < 0 ? undefined : index;
  }

  /** Each with the line that it is about. */
  problems(): [Finding, string | null][] {
    if (this.refusal) return [[this.refusal, null]];
    return JSON.parse(this.set?.engine.problems() ?? "[]") as [Finding, string | null][];
  }

  private named(source: Source, name: string): Book {
    const book = Book.of(source, name, this.bytes, this.symbols);
    book.outcome = this.outcome;
    return book;
  }

  private read(passphrase?: string): OpenSet | Finding {
    try {
      const engine = LevelSet.open(this.bytes, passphrase, this.symbols);
      const summary = JSON.parse(engine.summary()) as SetSummary;
      return { engine, summary, details: JSON.parse(engine.details()) as SetDetails };
    } catch (thrown) {
      return findingOf(thrown);
    }
  }
}

/** The level on the board. */
export interface Place {
  book: Book;
  set: OpenSet;
  index: number;
  info: LevelInfo;
}

export function placeAt(book: Book, set: OpenSet, index: number): Place {
  return {
    book,
    set,
    index,
    info: JSON.parse(set.engine.levelInfo(index, book.file)) as LevelInfo,
  };
}
