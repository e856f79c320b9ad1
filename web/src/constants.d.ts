// What tools/bundle.js puts in.

/** The WebAssembly module, gzipped, in Base64. */
declare const ENGINE: string;
/** By language and key. */
declare const MESSAGES: Record<string, Record<string, string> | undefined>;
/** The full player carries these two scripts as text. */
declare const LIGHT_PLAYER: string;
declare const WORKER: string;

declare module "*.css" {
  const text: string;
  export default text;
}
