// A set as other people get it, in a page or a link.

import { LevelSet } from "#engine";
import type { Finding, SetSummary } from "../engine/types";
import type { Words } from "../words";
import type { App } from "./app";
import { explainByLevel } from "./explaining";
import { pictureOf } from "./picture";
import type { Content, PublishedSet } from "./types";

const PICTURE_SIDE = 200;

export interface Choices {
  /** The index of the one level to take. */
  only?: number | undefined;
  keepsSolutions?: boolean;
  showsEmail?: boolean;
}

/** With the words that say what was masked. `bytes` are those that the set was opened from. */
export function publicCopy(
  words: Words,
  set: LevelSet,
  { name, bytes }: { name: string; bytes: Uint8Array },
  { only, keepsSolutions = false, showsEmail = false }: Choices = {},
): [PublishedSet, masked: string] {
  const json = set.published(name, bytes, only, keepsSolutions, showsEmail);
  const [copy, masked] = JSON.parse(json) as [PublishedSet, Finding[]];
  const told = masked.slice(0, 3).map((finding) => explainByLevel(words, finding));
  if (masked.length > 3) told.push(words.say("problems.more", { count: masked.length - 3 }));
  return [copy, told.join("; ")];
}

/** A page of one set, with the title, the description and the picture that a link to it shows. */
export function pageOf(app: App, set: PublishedSet): Content {
  const { words, skin, seed } = app;
  // The title of a sealed pack may be part of its secret.
  if (set.text === null) return { title: set.name, sets: [set], seed };
  const levels = LevelSet.ofText(new TextEncoder().encode(set.text));
  const summary = JSON.parse(levels.summary()) as SetSummary;
  const [title, author, count] = [summary.title ?? set.name, summary.author, summary.levels.length];
  const description = author
    ? words.say("page.description-by", { title, author, count })
    : words.say("page.description", { title, count });
  const first = levels.thumbnail(0, seed);
  const picture = first ? pictureOf(first, skin, PICTURE_SIDE, 48).toDataURL() : null;
  levels.free();
  return { title, description, picture, sets: [set], seed };
}
