// The JSON of the engine that only the full player meets.

import type { Message } from "../engine/types";

export interface Content {
  title: string;
  sets: PublishedSet[];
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

export interface LevelProgress {
  level: LevelInfo;
  /** The best by moves first. */
  solutions: { lurd: string; moves: number; pushes: number }[];
  snapshots: [name: string, moves: string][];
  resume: string | null;
  run: { run: string; points: number; moves: number } | null;
}

export type Change =
  | { resume: string | null }
  | { snapshot: { name: string; moves: string | null } }
  | { import: LevelProgress }
  | { record: { lurd: string } }
  | { run: { run: string } };

export interface Imported {
  solutions: number;
  snapshots: number;
  known: number;
  refused: number;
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
  | { change: Change }
  | { search: Question | null }
  | { shorten: Question }
  | { highScore: HighScore }
  | { abandoned: number };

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
  script: string;
}

export interface Binding {
  action: string;
  keys: string[];
  description: Message;
}

export type Bookmark = [file: string, level: number];
