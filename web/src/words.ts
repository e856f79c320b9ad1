import type { Diagnostic, Message } from "#engine";

/**
 * Puts messages into one language. In a template `{name}` is an argument, and `{name|one|many}` is
 * the first word if that is 1. A Rust test reads the calls of `say`, so its key is always a literal.
 */
export class Words {
  readonly code: string;

  /** Takes the first of the locales that there are messages for. */
  constructor(...locales: (string | null | undefined)[]) {
    const codes = [...locales, ...navigator.languages].map((it) => it?.slice(0, 2).toLowerCase());
    this.code = codes.find((code) => code && code in MESSAGES) ?? "en";
  }

  say(key: string, args: Record<string, string | number> = {}): string {
    const template = MESSAGES[this.code]?.[key] ?? key;
    return template.replace(/\{([^}]*)\}/g, (_, placeholder: string) => {
      const [name = "", ...forms] = placeholder.split("|");
      const value = String(args[name] ?? "");
      return forms[value === "1" ? 0 : 1] ?? value;
    });
  }

  tell(message: Message): string {
    return this.say(message.key, Object.fromEntries(message.arguments));
  }

  /** A problem with its place. */
  explain({ message, place }: Pick<Diagnostic, "message" | "place">): string {
    const problem = this.tell(message);
    if (!place) return problem.charAt(0).toUpperCase() + problem.slice(1);
    return this.say("web.at-place", { line: place[0], column: place[1], problem });
  }
}
