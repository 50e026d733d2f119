/* tslint:disable */
/* eslint-disable */

export class Game {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * Like [`click`](Self::click), for a choice.
     */
    choose(choice: string): string;
    /**
     * Like [`click`](Self::click), on whatever lies at this point of the room.
     */
    clickAt(x: number, y: number): string;
    /**
     * Returns a [`Told`], or null for a step that isn't on offer.
     */
    click(hotspot: string): string;
    /**
     * Returns the save's [`Standing`], and changes nothing.
     */
    examine(save: string): string;
    fingerprint(): string;
    /**
     * Like [`examine`](Self::examine), and goes on from the save if it loads.
     */
    load(save: string): string;
    /**
     * Starts a new game, from the texts of a scene and of its upgrade table.
     */
    constructor(scene: string, table: string);
    restart(): void;
    /**
     * The exact text that the game writes.
     */
    save(): string;
    /**
     * The `state` of a save.
     */
    snapshot(): string;
    /**
     * Takes the words of a translated scene from now on, or with none the game's own.
     */
    translate(translation?: string | null): void;
    /**
     * A [`View`].
     */
    view(): string;
}

export class Hints {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * Returns the [`Advice`] for a current save, with the names of the translated scene if there is one.
     */
    advise(save: string, translation?: string | null): string;
    /**
     * `goals` are the ids of the winning endings.
     */
    constructor(scene: string, goals: string[]);
}

export class Recorder {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * `event` is JSON.
     */
    add(seconds: number, event: string): void;
    isFull(): boolean;
    static longestNote(): number;
    constructor(game: Game, build: string);
    /**
     * Goes on from a stored recording. Returns false for one that can't be read.
     */
    resume(stored: string): boolean;
    seconds(): number;
    text(): string;
}

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_game_free: (a: number, b: number) => void;
    readonly __wbg_hints_free: (a: number, b: number) => void;
    readonly __wbg_recorder_free: (a: number, b: number) => void;
    readonly game_choose: (a: number, b: number, c: number) => [number, number];
    readonly game_click: (a: number, b: number, c: number) => [number, number];
    readonly game_clickAt: (a: number, b: number, c: number) => [number, number];
    readonly game_examine: (a: number, b: number, c: number) => [number, number];
    readonly game_fingerprint: (a: number) => [number, number];
    readonly game_load: (a: number, b: number, c: number) => [number, number];
    readonly game_new: (a: number, b: number, c: number, d: number) => [number, number, number];
    readonly game_restart: (a: number) => void;
    readonly game_save: (a: number) => [number, number];
    readonly game_snapshot: (a: number) => [number, number];
    readonly game_translate: (a: number, b: number, c: number) => [number, number];
    readonly game_view: (a: number) => [number, number];
    readonly hints_advise: (a: number, b: number, c: number, d: number, e: number) => [number, number, number, number];
    readonly hints_new: (a: number, b: number, c: number, d: number) => [number, number, number];
    readonly recorder_add: (a: number, b: number, c: number, d: number) => [number, number];
    readonly recorder_isFull: (a: number) => number;
    readonly recorder_longestNote: () => number;
    readonly recorder_new: (a: number, b: number, c: number) => number;
    readonly recorder_resume: (a: number, b: number, c: number) => number;
    readonly recorder_seconds: (a: number) => number;
    readonly recorder_text: (a: number) => [number, number];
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
