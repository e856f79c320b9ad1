import { type Child, element } from "../../dom";
import { WARNING } from "../../icons";
import type { App } from "../app";
import { button, safeLink } from "../controls";
import type { Place } from "../library";
import { openDialog } from "./dialog";
import { showProblems } from "./problems";

export function credits({ words }: App, { book, set, index }: Place): Child[] {
  const { url, email, sealedBy } = set.details;
  const author = set.summary.levels[index]?.author;
  return [
    element("span", {}, author ? words.say("web.by", { title: book.title, author }) : book.title),
    url && safeLink(url),
    email && safeLink(email, true),
    sealedBy && element("span", {}, words.say("sealed-by", { fingerprint: sealedBy })),
  ];
}

export function showAbout(app: App): void {
  const { place, words } = app;
  if (!place) return;
  const { book, set, index } = place;
  const level = set.summary.levels[index];
  const notes = (text?: string): Child => text && element("p", { class: "notes" }, text);
  const count = book.problems().length;
  openDialog(
    app,
    words.say("dialog.about"),
    element("h3", {}, level?.title ?? words.say("web.level", { number: level?.number ?? 1 })),
    notes(set.details.levelNotes[index]),
    element("p", { class: "credits" }, ...credits(app, place)),
    notes(set.details.notes),
    count > 0 &&
      button(words.say("problems.count", { count }), WARNING, () => showProblems(app, book)),
  );
}
