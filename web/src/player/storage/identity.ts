import type { SiteIdentity } from "#engine";
import type { KeyValueStore } from "./key-value-store";

const TOKEN = "site.token";
/** The tokens of other nicknames on this site, from backups or from before a recovery link. */
const SPARE = "site.spare-tokens";

/** The token of the player's nickname on this site. Another site's is never stored here. */
export class SiteTokens {
  constructor(private readonly values: KeyValueStore) {}

  get token(): string | undefined {
    return this.values.get(TOKEN);
  }

  /** Any other becomes a spare. */
  adopt(token: string): void {
    this.replaceAll([{ site: origin, token }, ...this.all().filter((it) => it.token !== token)]);
  }

  /** Gives up a token that the site does not know, for the next if there is one. */
  drop(): void {
    this.replaceAll(this.all().slice(1));
  }

  /** The one in use first. */
  all(): SiteIdentity[] {
    const tokens = [this.token, ...this.values.list(SPARE)];
    return tokens.flatMap((it) => (typeof it === "string" ? { site: origin, token: it } : []));
  }

  replaceAll(identities: SiteIdentity[]): void {
    const [first, ...spare] = identities.flatMap(({ site, token }) =>
      site === origin ? token : [],
    );
    this.values.set(TOKEN, first ?? null);
    this.values.set(SPARE, spare.length > 0 ? JSON.stringify(spare) : null);
  }
}
