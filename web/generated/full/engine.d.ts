/* tslint:disable */
/* eslint-disable */

/**
 * First searches the position. If that is lost, searches earlier ones: in growing strides until
 * one is won, and then by halves.
 */
export class HintSearch {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    nodes(): number;
    static of(board: string, moves: string): HintSearch | undefined;
    probe(): number;
    /**
     * Returns whether there is more to do.
     */
    run(work: number): boolean;
    /**
     * Gives up on an earlier position, so that it does not take all the time.
     */
    skipProbe(): void;
    /**
     * What is known so far.
     */
    verdict(): string;
}

export class LevelSet {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    /**
     * What the summary leaves out.
     */
    details(): string;
    /**
     * One level, or else all of them, as short text for the light player, with no solution.
     */
    embedText(only?: number | null): string | undefined;
    /**
     * The fragment of a link that holds a whole Sokoban level, unless that is sealed.
     */
    fragment(index: number, moves?: string | null): string | undefined;
    levelInfo(index: number, file: string): string;
    /**
     * Reads the text of a level file.
     */
    static ofText(bytes: Uint8Array | number[]): LevelSet;
    /**
     * Reads any file. Without the passphrase that it needs, throws `passphrase.needed`.
     */
    static open(bytes: Uint8Array | number[], secret?: string | null, symbols?: string | null): LevelSet;
    /**
     * A fresh game of a Sokoban level.
     */
    play(index: number): Table;
    /**
     * Those of the file, its levels and their solutions, each with the line that it is about.
     */
    problems(): string;
    /**
     * The progress in this file as a backup, and the counts of what is passed over.
     */
    progressIn(file: string, date: string): string;
    /**
     * The set, or one level of it, as a page holds it, and what was masked in it. `bytes` are those
     * that it was opened from.
     */
    published(name: string, bytes: Uint8Array | number[], only: number | null | undefined, keeps_solutions: boolean, shows_email: boolean): string;
    /**
     * A game of any level, with the player's records, as it was left.
     */
    resume(index: number, seed: string, progress?: string | null): Table;
    summary(): string;
    /**
     * The start of a level, to draw a picture of.
     */
    thumbnail(index: number, seed: string): Table | undefined;
    /**
     * The result of replaying moves, under the names that `estiba verify` gives it.
     */
    verify(index: number, moves: string): string;
}

/**
 * Shortens a solution by moves and by pushes at once.
 */
export class Shortening {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    nodes(): number;
    static of(board: string, moves: string): Shortening | undefined;
    run(work: number): boolean;
    /**
     * The best so far by each score.
     */
    verdict(): string;
}

export class Table {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    /**
     * False leaves the action to the page.
     */
    act(name: string, shifted: boolean): boolean;
    advance(milliseconds: number): void;
    /**
     * Ends the search. Moves count only if they replay to a win.
     */
    answer(moves?: string | null): void;
    boardText(): string;
    /**
     * What is on a square, and where that is.
     */
    describe(column: number, row: number): string;
    frame(): string;
    /**
     * Whether this is a game of a world that has a past, and began on the level with this index.
     */
    goesOnFrom(index: number): boolean;
    /**
     * Whether a drag from this square would move a box.
     */
    hasBox(column: number, row: number): boolean;
    /**
     * Gives away one grade more than the last time.
     */
    hint(): void;
    /**
     * The keymap in force, if the player has `chosen` this one.
     */
    keymap(chosen: string): string;
    /**
     * Two tiles for each square of a rectangle, in reading order: the ground, and what rests on it.
     */
    layers(left: number, top: number, width: number, height: number): Uint32Array;
    /**
     * Plays pasted moves, and returns how many there were.
     */
    paste(text: string): number;
    /**
     * A tap on a square.
     */
    point(column: number, row: number): void;
    /**
     * The games of a Sokoban level that can be replayed or taken up.
     */
    recordings(progress: string): string;
    /**
     * Replays the player's own game of a world, or else a win: theirs, or the file's.
     */
    replayRun(only_wins: boolean, progress: string): void;
    seek(step: number): void;
    /**
     * The game with its redo history, as a snapshot keeps it.
     */
    snapshot(): string | undefined;
    /**
     * The steps taken, with counts `before` or `after` their letters, or else none.
     */
    spell(counts: string): string | undefined;
    /**
     * What the page is to store or search for. `date` is for any win.
     */
    takeEvents(date: string): string;
    /**
     * Ends a shortening with the best moves by each score. Returns a message about them.
     */
    takeShortened(by_moves: string, by_pushes: string): string | undefined;
    /**
     * Replays the game of a recording, or else goes on from it.
     */
    takeUp(kept: string, replays: boolean): void;
    tile(id: number): string;
    warnOfDeadlocks(warns: boolean): void;
    /**
     * Replays moves that are not the player's.
     */
    watch(moves: string): void;
    /**
     * The moves that have won the game, forward even if it was played in reverse.
     */
    win(): string | undefined;
}

/**
 * A level that need not be valid, to draw a picture of.
 */
export class Thumbnail {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    frame(): string;
    layers(left: number, top: number, width: number, height: number): Uint32Array;
    tile(id: number): string;
}

/**
 * Finds out whether a level can be solved.
 */
export class Trial {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    nodes(): number;
    /**
     * Of the first level of a file.
     */
    static of(text: string, seed: string): Trial | undefined;
    /**
     * Returns whether there is more to do.
     */
    run(work: number): boolean;
    verdict(): string;
}

export class Workbench {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    addLevel(): void;
    attach(index: number, moves: string): boolean;
    beginPulling(): Table;
    cancel(): boolean;
    /**
     * Throws unless this level, or every one, could be published.
     */
    checkPlayable(only: number | null | undefined, keeps_solutions: boolean): void;
    copy(): string;
    deleteLevel(): void;
    /**
     * What is on a square, what is remarked of it, and where it is.
     */
    describe(column: number, row: number): string;
    draft(): string;
    drag(column: number, row: number): void;
    duplicateLevel(): void;
    /**
     * `format` is one of those of `convert`, or empty for the one that holds everything.
     */
    export(format: string): string;
    field(name: string): string;
    frame(overlays: string): string;
    goTo(index: number): void;
    /**
     * The levels of a file, or else a list of solutions. Returns a message about what was added.
     */
    import(bytes: Uint8Array | number[], symbols: string): string;
    keepPulled(table: Table): void;
    layers(left: number, top: number, width: number, height: number): Uint32Array;
    levelText(index: number): string;
    /**
     * Any level, as a frame has the current one.
     */
    level(index: number): string;
    /**
     * Those of a field, or of `board`, whose text stands as `shown`.
     */
    mistakes(name: string, shown: string): string;
    moveLevel(to: number): void;
    static newWorld(): Workbench;
    noteFinding(board_id: string, finding: string): void;
    notices(): string;
    static ofDraft(draft: string): Workbench;
    /**
     * Of the file of `estiba edit`.
     */
    static ofFile(contents: string): Workbench;
    static ofSet(set: LevelSet): Workbench;
    /**
     * Of a level file, or of nothing.
     */
    static ofText(text: string): Workbench;
    paste(text: string, column: number, row: number): void;
    press(column: number, row: number, tool: string, symbol: string): boolean;
    redo(): void;
    release(): void;
    removeSolution(snapshot: number): void;
    reshape(how: string): void;
    /**
     * The file as it is now.
     */
    save(): string;
    setField(name: string, text: string): void;
    setText(text: string): void;
    symbols(): string;
    text(): string;
    thumbnail(index: number): Thumbnail | undefined;
    tile(id: number): string;
    undo(): void;
}

/**
 * The name of what a key does. A move is named by its direction alone.
 */
export function actionOfKey(keymap: string, key: string, with_control: boolean): string | undefined;

export function applyChange(stored: string | null | undefined, level: string, change: string): string;

/**
 * The keys that move, and then each action that applies, with its keys and what it does.
 */
export function bindings(keymap: string, in_world: boolean): string;

/**
 * Throws unless the text is as `--symbols` takes it.
 */
export function checkSymbols(text: string): void;

export function defaultSeed(): string;

export function fileName(format: string, stem: string): string;

export function firstLines(bytes: Uint8Array | number[], count: number): string;

export function freeName(name: string, taken: string[]): string;

/**
 * Only the page itself has the player's `script` and its packed `engine` at hand.
 */
export function fullPage(content: string, script: string, engine: string): string;

export function holdsLevels(bytes: Uint8Array | number[]): boolean;

export function isBackup(bytes: Uint8Array | number[]): boolean;

export function lightPage(content: string, script: string): string;

export function linkVersion(): string;

/**
 * Returns both as one, and the counts of what the second has added.
 */
export function mergeBackups(own: string, other: string): string;

export function mostFileBytes(): number;

/**
 * Returns the text, how many levels it holds, and how many solved ones it cannot.
 */
export function progressAsSok(levels: string): string;

/**
 * Returns those that are kept, the best first, each with how far its game got.
 */
export function rankHighScores(scores: string): string;

/**
 * Returns what replays of it, and the counts of what does not.
 */
export function readBackup(bytes: Uint8Array | number[]): string;

/**
 * Stored progress of any release, as this one has it. Throws if it is damaged.
 */
export function readProgress(stored: string): string;

/**
 * The player's own best solution by moves and that by pushes, if there is any.
 */
export function recordsOf(progress: string): string;

export function sheetOfImage(width: number, height: number): string;

export function stemOf(file_name: string): string;

export function writeBackup(contents: string): string;

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_hintsearch_free: (a: number, b: number) => void;
    readonly __wbg_levelset_free: (a: number, b: number) => void;
    readonly __wbg_shortening_free: (a: number, b: number) => void;
    readonly __wbg_table_free: (a: number, b: number) => void;
    readonly __wbg_thumbnail_free: (a: number, b: number) => void;
    readonly __wbg_trial_free: (a: number, b: number) => void;
    readonly __wbg_workbench_free: (a: number, b: number) => void;
    readonly actionOfKey: (a: number, b: number, c: number, d: number, e: number) => [number, number];
    readonly applyChange: (a: number, b: number, c: number, d: number, e: number, f: number) => [number, number, number, number];
    readonly bindings: (a: number, b: number, c: number) => [number, number];
    readonly checkSymbols: (a: number, b: number) => [number, number];
    readonly defaultSeed: () => [number, number];
    readonly fileName: (a: number, b: number, c: number, d: number) => [number, number];
    readonly firstLines: (a: number, b: number, c: number) => [number, number];
    readonly freeName: (a: number, b: number, c: number, d: number) => [number, number];
    readonly fullPage: (a: number, b: number, c: number, d: number, e: number, f: number) => [number, number, number, number];
    readonly hintsearch_nodes: (a: number) => number;
    readonly hintsearch_of: (a: number, b: number, c: number, d: number) => number;
    readonly hintsearch_probe: (a: number) => number;
    readonly hintsearch_run: (a: number, b: number) => number;
    readonly hintsearch_skipProbe: (a: number) => void;
    readonly hintsearch_verdict: (a: number) => [number, number];
    readonly holdsLevels: (a: number, b: number) => number;
    readonly isBackup: (a: number, b: number) => number;
    readonly levelset_details: (a: number) => [number, number];
    readonly levelset_embedText: (a: number, b: number) => [number, number];
    readonly levelset_fragment: (a: number, b: number, c: number, d: number) => [number, number];
    readonly levelset_levelInfo: (a: number, b: number, c: number, d: number) => [number, number, number, number];
    readonly levelset_ofText: (a: number, b: number) => [number, number, number];
    readonly levelset_open: (a: number, b: number, c: number, d: number, e: number, f: number) => [number, number, number];
    readonly levelset_play: (a: number, b: number) => [number, number, number];
    readonly levelset_problems: (a: number) => [number, number];
    readonly levelset_progressIn: (a: number, b: number, c: number, d: number, e: number) => [number, number];
    readonly levelset_published: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number) => [number, number, number, number];
    readonly levelset_resume: (a: number, b: number, c: number, d: number, e: number, f: number) => [number, number, number];
    readonly levelset_summary: (a: number) => [number, number];
    readonly levelset_thumbnail: (a: number, b: number, c: number, d: number) => number;
    readonly levelset_verify: (a: number, b: number, c: number, d: number) => [number, number, number, number];
    readonly lightPage: (a: number, b: number, c: number, d: number) => [number, number, number, number];
    readonly linkVersion: () => [number, number];
    readonly mergeBackups: (a: number, b: number, c: number, d: number) => [number, number, number, number];
    readonly mostFileBytes: () => number;
    readonly progressAsSok: (a: number, b: number) => [number, number, number, number];
    readonly rankHighScores: (a: number, b: number) => [number, number, number, number];
    readonly readBackup: (a: number, b: number) => [number, number, number, number];
    readonly readProgress: (a: number, b: number) => [number, number, number, number];
    readonly recordsOf: (a: number, b: number) => [number, number, number, number];
    readonly sheetOfImage: (a: number, b: number) => [number, number, number, number];
    readonly shortening_nodes: (a: number) => number;
    readonly shortening_of: (a: number, b: number, c: number, d: number) => number;
    readonly shortening_run: (a: number, b: number) => number;
    readonly shortening_verdict: (a: number) => [number, number];
    readonly stemOf: (a: number, b: number) => [number, number];
    readonly table_act: (a: number, b: number, c: number, d: number) => number;
    readonly table_advance: (a: number, b: number) => void;
    readonly table_answer: (a: number, b: number, c: number) => void;
    readonly table_boardText: (a: number) => [number, number, number, number];
    readonly table_describe: (a: number, b: number, c: number) => [number, number];
    readonly table_frame: (a: number) => [number, number];
    readonly table_goesOnFrom: (a: number, b: number) => number;
    readonly table_hasBox: (a: number, b: number, c: number) => number;
    readonly table_hint: (a: number) => void;
    readonly table_keymap: (a: number, b: number, c: number) => [number, number];
    readonly table_layers: (a: number, b: number, c: number, d: number, e: number) => [number, number];
    readonly table_paste: (a: number, b: number, c: number) => [number, number, number];
    readonly table_point: (a: number, b: number, c: number) => void;
    readonly table_recordings: (a: number, b: number, c: number) => [number, number, number, number];
    readonly table_replayRun: (a: number, b: number, c: number, d: number) => [number, number];
    readonly table_seek: (a: number, b: number) => void;
    readonly table_snapshot: (a: number) => [number, number];
    readonly table_spell: (a: number, b: number, c: number) => [number, number];
    readonly table_takeEvents: (a: number, b: number, c: number) => [number, number];
    readonly table_takeShortened: (a: number, b: number, c: number, d: number, e: number) => [number, number];
    readonly table_takeUp: (a: number, b: number, c: number, d: number) => void;
    readonly table_tile: (a: number, b: number) => [number, number];
    readonly table_warnOfDeadlocks: (a: number, b: number) => void;
    readonly table_watch: (a: number, b: number, c: number) => void;
    readonly table_win: (a: number) => [number, number];
    readonly thumbnail_frame: (a: number) => [number, number];
    readonly thumbnail_layers: (a: number, b: number, c: number, d: number, e: number) => [number, number];
    readonly thumbnail_tile: (a: number, b: number) => [number, number];
    readonly trial_nodes: (a: number) => number;
    readonly trial_of: (a: number, b: number, c: number, d: number) => number;
    readonly trial_run: (a: number, b: number) => number;
    readonly trial_verdict: (a: number) => [number, number];
    readonly workbench_addLevel: (a: number) => [number, number];
    readonly workbench_attach: (a: number, b: number, c: number, d: number) => number;
    readonly workbench_beginPulling: (a: number) => [number, number, number];
    readonly workbench_cancel: (a: number) => number;
    readonly workbench_checkPlayable: (a: number, b: number, c: number) => [number, number];
    readonly workbench_copy: (a: number) => [number, number];
    readonly workbench_deleteLevel: (a: number) => void;
    readonly workbench_describe: (a: number, b: number, c: number) => [number, number];
    readonly workbench_draft: (a: number) => [number, number];
    readonly workbench_drag: (a: number, b: number, c: number) => void;
    readonly workbench_duplicateLevel: (a: number) => void;
    readonly workbench_export: (a: number, b: number, c: number) => [number, number, number, number];
    readonly workbench_field: (a: number, b: number, c: number) => [number, number, number, number];
    readonly workbench_frame: (a: number, b: number, c: number) => [number, number, number, number];
    readonly workbench_goTo: (a: number, b: number) => void;
    readonly workbench_import: (a: number, b: number, c: number, d: number, e: number) => [number, number, number, number];
    readonly workbench_keepPulled: (a: number, b: number) => [number, number];
    readonly workbench_layers: (a: number, b: number, c: number, d: number, e: number) => [number, number];
    readonly workbench_level: (a: number, b: number) => [number, number];
    readonly workbench_levelText: (a: number, b: number) => [number, number];
    readonly workbench_mistakes: (a: number, b: number, c: number, d: number, e: number) => [number, number];
    readonly workbench_moveLevel: (a: number, b: number) => void;
    readonly workbench_newWorld: () => [number, number, number];
    readonly workbench_noteFinding: (a: number, b: number, c: number, d: number, e: number) => [number, number];
    readonly workbench_notices: (a: number) => [number, number];
    readonly workbench_ofDraft: (a: number, b: number) => [number, number, number];
    readonly workbench_ofFile: (a: number, b: number) => [number, number, number];
    readonly workbench_ofSet: (a: number) => [number, number, number];
    readonly workbench_ofText: (a: number, b: number) => [number, number, number];
    readonly workbench_paste: (a: number, b: number, c: number, d: number, e: number) => [number, number];
    readonly workbench_press: (a: number, b: number, c: number, d: number, e: number, f: number) => [number, number, number];
    readonly workbench_redo: (a: number) => void;
    readonly workbench_release: (a: number) => [number, number];
    readonly workbench_removeSolution: (a: number, b: number) => void;
    readonly workbench_reshape: (a: number, b: number, c: number) => [number, number];
    readonly workbench_save: (a: number) => [number, number, number, number];
    readonly workbench_setField: (a: number, b: number, c: number, d: number, e: number) => [number, number];
    readonly workbench_setText: (a: number, b: number, c: number) => void;
    readonly workbench_symbols: (a: number) => [number, number];
    readonly workbench_text: (a: number) => [number, number];
    readonly workbench_thumbnail: (a: number, b: number) => number;
    readonly workbench_tile: (a: number, b: number) => [number, number];
    readonly workbench_undo: (a: number) => void;
    readonly writeBackup: (a: number, b: number) => [number, number, number, number];
    readonly __wbindgen_malloc: (a: number, b: number) => number;
    readonly __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
    readonly __wbindgen_free: (a: number, b: number, c: number) => void;
    readonly __wbindgen_externrefs: WebAssembly.Table;
    readonly __externref_table_dealloc: (a: number) => void;
    readonly __externref_table_alloc: () => number;
    readonly __externref_drop_slice: (a: number, b: number) => void;
    readonly __wbindgen_start: () => void;
}

export type SyncInitInput = BufferSource | WebAssembly.Module;

/**
 * Instantiates the given `module`, which can either be bytes or
 * a precompiled `WebAssembly.Module`.
 *
 * @param {{ module: SyncInitInput }} module - Passing `SyncInitInput` directly is deprecated.
 *
 * @returns {InitOutput}
 */
export function initSync(module: { module: SyncInitInput } | SyncInitInput): InitOutput;

/**
 * If `module_or_path` is {RequestInfo} or {URL}, makes a request and
 * for everything else, calls `WebAssembly.instantiate` directly.
 *
 * @param {{ module_or_path: InitInput | Promise<InitInput> }} module_or_path - Passing `InitInput` directly is deprecated.
 *
 * @returns {Promise<InitOutput>}
 */
export default function __wbg_init (module_or_path: { module_or_path: InitInput | Promise<InitInput> } | InitInput | Promise<InitInput>): Promise<InitOutput>;
