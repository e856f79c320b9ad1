// Links: to a level of the page, or with a level or a world in them.

import { LevelSet, linkVersion } from "#engine";
import type { App } from "./app";
import { storeSet } from "./kept-files";
import { openAndReport } from "./opening";

/** `link` is the part of an address from its `?` or `#`. False if it leads to no level. */
export async function openLink(app: App, link: string, isPasted = false): Promise<boolean> {
  const parameters = new URLSearchParams(link.slice(link.indexOf("#") + 1));
  const [version, world] = [parameters.get("v") ?? linkVersion(), parameters.get("world")];
  const [moves, level, key] = ["moves", "level", "set"].map((name) => parameters.get(name));
  const options = { moves: moves ? moves : null };
  if (version !== linkVersion()) {
    app.tell(app.words.say("newer.link", { version }), "alarm");
  } else if (world !== null || /[?&#]lvl=/i.test(link)) {
    const text = world ?? `link?${link.replace(/^#(?!v=)/, "").replace(/&moves=[^&]*/, "")}`;
    const bytes = new TextEncoder().encode(text);
    const set = new LevelSet(new LevelSet(app.words.say("web.shared-level"), bytes).title, bytes);
    // The address brings back a link's one level, but it is cleared when the game goes on to another.
    const needsKeeping = isPasted || set.levelCount > 1;
    const first = set.indexOf(Number(level)) ?? (moves ? 0 : undefined);
    return openAndReport(app, needsKeeping ? await storeSet(app, set) : set, first, options);
  } else if (key !== null || level !== null) {
    const named = app.player.sets().find((set) => key === null || set.key === key);
    const set = named && (await app.unlock(named, () => openLink(app, link)));
    const index = set?.indexOf(Number(level));
    if (set && (level === null || index !== undefined)) return app.open(set, index, options);
    if (set ?? !named) app.tell(app.words.say("web.dead-link"), "alarm");
  }
  return false;
}
