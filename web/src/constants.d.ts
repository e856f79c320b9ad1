// What tools/bundle.js puts in.

/** The WebAssembly module, gzipped, in Base64. */
declare const ENGINE: string;
/** By language and key. */
declare const MESSAGES: Record<string, Record<string, string> | undefined>;
/** The light player carries the default skin in this form. */
declare const SPRITES: import("#engine").SpriteTable;
/** The full player carries these two scripts as text. */
declare const LIGHT_PLAYER: string;
declare const WORKER: string;

declare module "*.css" {
  const text: string;
  export default text;
}
