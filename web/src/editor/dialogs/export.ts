import { fileName, LevelSet, stemOf } from "#engine";

import { element, fill } from "../../dom";
import { findingOf, type Message } from "../../engine/types";
import * as icons from "../../icons";
import { button, checkbox, row, select } from "../../player/controls";
import { openDialog } from "../../player/dialogs/dialog";
import { copyText, download } from "../../player/exchange";
import { explainByLevel } from "../../player/explaining";
import { isOnline, linkFragment, ownAddress, pageWith } from "../../player/own-page";
import { pageOf, publicCopy } from "../../player/public-copy";
import type { PublishedSet } from "../../player/types";
import type { Desk } from "../desk";
import type { Exported } from "../types";
import { submission } from "./submit";

const TEXT = "text/plain;charset=utf-8";

/** The set as a file of any format, as a link, or as a page. */
export function showExport(desk: Desk): void {
  const { app, frame } = desk;
  const { words } = app;
  const formats: [string, string][] = frame.isWorld
    ? [
        ["world", ".world"],
        ["dat", "niveles.dat"],
      ]
    : [
        ["sok", "SOK"],
        ["xsb", "XSB"],
        ["slc", "SLC"],
        ["js", "niveles_NAME.js + lUrD"],
        ["rle", words.say("editor.format-rle")],
        ["link", words.say("editor.format-link")],
      ];
  formats.push(["lurd", words.say("editor.format-lurd")]);
  let [format, keepsSolutions] = [formats[0]?.[0] ?? "", false];
  const losses = element("ul", { class: "problems", role: "status" });
  const status = element("p", { class: "alarm", role: "alert" });
  const attempt = (job: () => void) => (): void => {
    try {
      fill(status);
      job();
    } catch (thrown) {
      fill(status, explainByLevel(words, findingOf(thrown)));
    }
  };
  const showLosses = attempt(() => {
    const exports = files(desk, format).map(([, exported]) => exported);
    const explain = (message: Message): string => {
      const [key, args] = message;
      if (format !== "js" || key !== "lost.solutions")
        return words.explain({ message, place: null });
      // The list beside a JavaScript set holds one solution of each level.
      const count = Number(args[0]?.[1]) - (exports[1]?.levels ?? 0);
      return count > 0 ? words.say("editor.list-lacks", { count }) : "";
    };
    const lost = exports.flatMap((it) => it.losses.map(explain)).filter(Boolean);
    fill(losses, ...lost.map((text) => element("li", {}, text)));
  });
  const save = attempt(() => {
    for (const [name, { text, levels }] of files(desk, format))
      if (levels > 0) download(name, text, TEXT);
  });
  openDialog(
    app,
    words.say("web.export"),
    status,
    element("h3", {}, words.say("editor.as-file")),
    select(words.say("editor.format"), formats, format, (chosen) => {
      format = chosen;
      showLosses();
    }),
    losses,
    row(button(words.say("editor.download"), icons.SAVE, save, "primary")),
    element("h3", {}, words.say("editor.to-play")),
    checkbox(words.say("share.with-solutions"), (isOn) => (keepsSolutions = isOn)),
    row(
      button(
        words.say("editor.page"),
        icons.SAVE,
        attempt(() => savePage(desk, keepsSolutions)),
      ),
      button(
        words.say("editor.copy-link"),
        icons.COPY,
        attempt(() => copyLink(desk, status)),
      ),
    ),
    ...(app.content.isCommunity ? submission(desk) : []),
  );
  showLosses();
}

function stem({ file, frame }: Desk): string {
  const name = file ? stemOf(file.name) : frame.title;
  const plain = name.normalize("NFD").replace(/\p{M}/gu, "");
  return plain.replace(/[^\p{L}\p{N}]+/gu, "_").replace(/^_|_$/g, "") || "levels";
}

function files(desk: Desk, format: string): [name: string, Exported][] {
  return (format === "js" ? ["js", "lurd"] : [format]).map((it) => [
    fileName(it, stem(desk)),
    JSON.parse(desk.bench.export(it)) as Exported,
  ]);
}

/** Reads text as a player would, for what only a set of valid levels can do. */
function asSet<Result>(text: string, job: (set: LevelSet) => Result): Result {
  const set = LevelSet.ofText(new TextEncoder().encode(text));
  try {
    return job(set);
  } finally {
    set.free();
  }
}

function published(desk: Desk, set: LevelSet, keepsSolutions: boolean): [PublishedSet, string] {
  const file = { name: stem(desk), bytes: new Uint8Array() };
  return publicCopy(desk.app.words, set, file, { keepsSolutions });
}

function savePage(desk: Desk, keepsSolutions: boolean): void {
  desk.bench.checkPlayable(undefined, keepsSolutions);
  const { text } = JSON.parse(desk.bench.export("")) as Exported;
  const [set, masked] = asSet(text, (set) => published(desk, set, keepsSolutions));
  download(`${stem(desk)}.html`, pageWith(pageOf(desk.app, set)), "text/html;charset=utf-8");
  if (masked) desk.app.tell(masked);
}

/** Of the level on the canvas, or of the whole game of a world. */
function copyLink(desk: Desk, status: HTMLElement): void {
  const { app, bench, frame } = desk;
  bench.checkPlayable(frame.isWorld ? undefined : frame.index, false);
  const whole = (): string => (JSON.parse(bench.export("")) as Exported).text;
  const fragment = asSet(frame.isWorld ? whole() : bench.levelText(frame.index), (set) => {
    const world = published(desk, set, false)[0].text ?? "";
    return set.fragment(0) ?? linkFragment({ world });
  });
  const done = isOnline(app.content)
    ? app.words.say("web.copied")
    : app.words.say("share.offline-link");
  void copyText(app, ownAddress(app.content) + fragment, done).then((isCopied) => {
    if (isCopied) fill(status, element("span", { class: "done" }, done));
  });
}
