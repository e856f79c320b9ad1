// The JSON of the engine's editor.

import type { Message, Spot, TileId } from "../engine/types";

export type Tool = "pencil" | "line" | "rectangle" | "fill" | "select";
export type Standing = "invalid" | "unsolvable" | "open" | "unknown" | "solvable";

export interface Overlays {
  dead: boolean;
  unused: boolean;
  unmoved: boolean;
}

export interface Swatch {
  symbol: string;
  words: Message[];
  tiles: [TileId, TileId];
}

export interface StoredMoves {
  name: string | null;
  moves: string;
  words: Message;
  isBroken: boolean;
}

export interface LevelReview {
  title: string | null;
  /** Rows separated by `|`. */
  board: string;
  /** Null for a level that cannot be played. */
  id: string | null;
  standing: Standing;
  reason: Message;
  solution: [moves: string, isStored: boolean] | null;
  difficulty: number | null;
  warnings: Message[];
  stored: StoredMoves[];
}

export interface EditorFrame {
  epoch: number;
  size: Spot;
  /** Where the board begins on the canvas. */
  corner: Spot;
  index: number;
  count: number;
  revision: number;
  history: [canUndo: boolean, canRedo: boolean];
  isWorld: boolean;
  isDrawing: boolean;
  hasSelection: boolean;
  /** The level has a mistake that only its text shows. */
  hasBadText: boolean;
  title: string;
  palette: Swatch[];
  level: LevelReview;
}

export interface Exported {
  text: string;
  losses: Message[];
  levels: number;
}

/** A file and its companion in Base64, with how to read them. */
export interface FileContents {
  bytes: string;
  companion: string | null;
  symbols: string;
}
