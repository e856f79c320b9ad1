// The JSON that the engine sends, as `crates/estiba-wasm` and `estiba-game` define it.

export type Message = [key: string, args: [name: string, value: string][]];

/** A column and a row of the view, from 0. */
export type Spot = [number, number];
export type TileId = number;
export type Tone = "quiet" | "strong" | "notable" | "alarm";

export interface Finding {
  isError: boolean;
  level: number | null;
  message: Message;
  place: [line: number, column: number] | null;
}

export interface SetSummary {
  title: string | null;
  author: string | null;
  levels: LevelSummary[];
}

export interface LevelSummary {
  number: number;
  title: string | null;
  author: string | null;
  error: Finding | null;
}

export interface Stamp {
  art: { sprite: string } | { pixels: string[] } | { glyph: string } | { label: string };
  tint: [number, number, number] | null;
  quarter: { from: number; to: number } | null;
}

export interface Motion {
  player: [Spot, Spot];
  tile: TileId;
  cargo: [way: [Spot, Spot], tile: TileId] | null;
}

export interface Frame {
  index: number;
  epoch: number;
  size: Spot;
  state: "playing" | "solved" | "lost";
  moves: number;
  steps: number;
  facts: [label: Message, value: string][];
  headline: [Message, Tone] | null;
  isRefusal: boolean;
  ending: Message[];
  speech: Message[];
  /** The player first. */
  figures: [Spot, TileId][];
  motions: Motion[];
  /** The game has changed in a way that no motions lead to. */
  isJump: boolean;
  focus: Spot;
  selected: Spot | null;
  dueIn: number | null;
  playback: [paused: boolean, stepsPerSecond: number] | null;
  isWatching: boolean;
  isSearching: boolean;
  grips: boolean | null;
  world?: WorldFrame | null;
}

/** What the canvas needs of a frame. */
export type Scene = Pick<
  Frame,
  "epoch" | "size" | "focus" | "figures" | "motions" | "isJump" | "moves" | "playback" | "world"
>;

/** Whatever has squares to draw: a game, or a level in the editor. */
export interface Drawable {
  /** Two tiles for each square of a rectangle. */
  layers(left: number, top: number, width: number, height: number): Uint32Array;
  tile(id: TileId): string;
}

export interface WorldFrame {
  phase: "title" | "playing" | "level-complete" | "game-over" | "victory";
  tick: number | null;
  isPaused: boolean;
  isResumed: boolean;
  hasOtherGames: boolean;
  /** The index of the level to open next time, unless that stays as it was. */
  bookmark: number | null;
  task: Message;
  deaths: number;
}

/** The engine throws a finding as JSON. Anything else is a fault of ours, and is thrown on. */
export function findingOf(thrown: unknown): Finding {
  if (typeof thrown !== "string") throw thrown;
  return JSON.parse(thrown) as Finding;
}
