// The JSON of the engine that only the full player meets.

import type { Message } from "../engine/types";

export interface Content {
  title: string;
  sets: PublishedSet[];
  description?: string;
  picture?: string | null;
  skin?: string | null;
  lang?: string | null;
  seed?: string | null;
  isSite?: boolean;
  isLocal?: boolean;
  isCommunity?: boolean;
  editedFile?: string | null;
  editedPath?: string | null;
}

export interface PublishedSet {
  key: string;
  name: string;
  file: string | null;
  text: string | null;
  pack: string | null;
}

export interface SetDetails {
  url: string | null;
  email: string | null;
  notes: string;
  isWorld: boolean;
  sealedBy: string | null;
  /** It took a passphrase, so none of its words may be stored. */
  isSecret: boolean;
  gameId: string;
  hasMoves: boolean;
  /** Null for a level that cannot be played. */
  ids: (string | null)[];
  levelNotes: string[];
}

export interface LevelInfo {
  id: string;
  file: string;
  number: number;
}

export type Origin = "played" | "imported" | "hinted" | "optimized" | "solver";

/** A game is text that only the engine reads. */
export interface LevelProgress {
  level: LevelInfo;
  /** The best by moves first. */
  solutions: { lurd: string; moves: number; pushes: number; origin: Origin }[];
  snapshots: [name: string, game: string][];
  resume: string | null;
  earlier: string[];
  run: { run: string; points: number; moves: number } | null;
}

export interface GamesChange {
  gone: string[];
  earlier: string[];
  current: string | null;
}

export type Change =
  | { games: GamesChange }
  | { snapshot: { name: string; game: string | null } }
  | { import: LevelProgress }
  | { win: object }
  | { run: object };

/** The date of a win, as it is stored. */
export function now(): string {
  return new Date().toISOString().replace(/\.\d+/, "");
}

export interface Imported {
  solutions: number;
  snapshots: number;
  files: number;
  known: number;
  refused: number;
}

export interface KeptFile {
  kind: "set" | "skin";
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
  /** Those that the player named for its boards. */
  symbols?: string;
}

/** With its bytes in Base64. */
export type PackedFile = Omit<KeptFile, "bytes"> & { bytes: string };

export interface KeptDraft {
  title: string;
  count: number;
  /** When it was last changed, in milliseconds since 1970. */
  time: number;
  /** The engine's own form of the set. */
  set: string;
  /** For unsaved changes to a file: its name, its full path, and the version that they were made to. */
  file?: string | undefined;
  path?: string | undefined;
  base?: string | undefined;
}

export const DRAFT_PREFIX = "draft.";

export interface Identity {
  site: string;
  token: string;
}

export interface GameScores {
  game: string;
  title: string;
  scores: HighScore[];
}

export interface Backup {
  levels: LevelProgress[];
  high_scores: GameScores[];
  bookmarks: Bookmark[];
  sources: unknown[];
  files: PackedFile[];
  drafts: (KeptDraft & { id: string })[];
  identities: Identity[];
}

export interface HighScore {
  score: number;
  level: number;
  won: boolean;
}

export interface Question {
  board: string;
  moves: string;
}

export type Verdict =
  | { verdict: "solved"; moves: string }
  | { verdict: "lost"; undo: number | null }
  | { verdict: "unknown" };

export type GameEvent =
  | { change: Change; index: number }
  | { record: string }
  | { search: Question | null }
  | { shorten: Question }
  | { highScore: HighScore };

/** What a worker can be asked, and what it answers to each. */
export type Job =
  | ({ kind: "hint" | "shorten" } & Question)
  | { kind: "trial"; text: string; seed: string; time: number };

export interface Answers {
  hint: Verdict;
  shorten: [byMoves: string, byPushes: string];
  /** For the engine to read. */
  trial: object;
}

export interface Report {
  nodes: number;
  /** The answer so far, as JSON. */
  answer: string | undefined;
  isFinal: boolean;
}

export interface Recording {
  name: Message;
  origin: Message;
  isCurrent: boolean;
  snapshot: string | null;
  moves: number;
  pushes: number;
  secondary: Message;
  date: string | null;
  game: string;
}

export interface Binding {
  action: string;
  keys: string[];
  description: Message;
}

export type Bookmark = [file: string, level: number];
