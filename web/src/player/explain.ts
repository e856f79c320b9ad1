import type { Diagnostic } from "#engine";
import type { Words } from "../words";

/** A problem with its level in place of its line, for a reader who does not see the file. */
export function explainByLevel(words: Words, { message, level }: Diagnostic): string {
  if (level === null) return words.explain({ message, place: null });
  const text = words.say("of-level", { level, problem: words.tell(message) });
  return text.charAt(0).toUpperCase() + text.slice(1);
}
