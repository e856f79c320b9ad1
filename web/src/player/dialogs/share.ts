import { lightPage } from "#engine";
import { type Child, element, fill, setText } from "../../dom";
import { findingOf } from "../../engine/types";
import { COPY, SAVE } from "../../icons";
import { frameAddress } from "../../site/addresses";
import { elementSnippet, frameSnippet, pictureSnippet, selfContainedSnippet } from "../../snippets";
import type { App } from "../app";
import { button, checkbox, row, select } from "../controls";
import { explainByLevel } from "../explaining";
import { copyText, download } from "../exchange";
import type { Place } from "../library";
import { isOnline, linkFragment, ownAddress, pageWith } from "../own-page";
import { pictureOf } from "../picture";
import { BUILT_IN_SKINS } from "../skins";
import type { Content, PublishedSet } from "../types";
import { openDialog } from "./dialog";

/** Characters of a snippet that are shown. Copying takes all of it. */
const PREVIEW = 1200;

/** Links, snippets for other pages, and copies of this one. */
export function showShare(app: App): void {
  if (app.place) new Sharing(app, app.place).open();
}

class Sharing {
  private isWholeSet = false;
  private hasMoves = false;
  private keepsSolutions = false;
  private readonly link = element("div");
  private readonly snippets = element("div");
  private readonly status = element("p", { role: "alert", class: "alarm" });
  private readonly address: string;
  private readonly isOnline: boolean;
  /** What the other files of the site stand beside. */
  private readonly root: string;

  constructor(
    private readonly app: App,
    private readonly place: Place,
  ) {
    [this.address, this.isOnline] = [ownAddress(app.content), isOnline(app.content)];
    this.root = app.content.isCommunity ? location.origin : this.address;
  }

  open(): void {
    const { words, board, content } = this.app;
    const { summary, details } = this.place.set;
    const scopes: [string, string][] = [
      ["", words.say("share.level")],
      ["set", words.say("share.set")],
    ];
    this.isWholeSet = details.isWorld || details.sealedBy !== null;
    const isPlain = !this.isWholeSet;
    openDialog(
      this.app,
      words.say("share.title"),
      isPlain &&
        summary.levels.length > 1 &&
        select(words.say("share.what"), scopes, "", (scope) =>
          this.update(() => (this.isWholeSet = scope !== "")),
        ),
      element("h3", {}, words.say("share.save")),
      element("p", {}, words.say("share.save-note")),
      details.hasMoves &&
        !details.sealedBy &&
        checkbox(words.say("share.with-solutions"), (is) => (this.keepsSolutions = is)),
      row(
        button(words.say("share.page"), SAVE, () => this.savePage(false), "primary"),
        isPlain && button(words.say("share.light-page"), SAVE, () => this.savePage(true)),
        !details.sealedBy && button(words.say("share.picture"), SAVE, () => this.savePicture()),
        isPlain &&
          button("estiba.js", SAVE, () => download("estiba.js", LIGHT_PLAYER, "text/javascript")),
        content.isSite &&
          element(
            "a",
            { class: "button", href: new URL("estiba.html", this.root).href, download: true },
            words.say("share.download"),
          ),
      ),
      this.status,
      element("h3", {}, words.say("share.link")),
      Boolean(board.frame?.moves) &&
        checkbox(words.say("share.with-moves"), (is) => this.update(() => (this.hasMoves = is))),
      this.link,
      element("h3", {}, words.say("share.embed")),
      this.snippets,
    );
    this.update();
  }

  private update(change?: () => void): void {
    change?.();
    const { words, content } = this.app;
    const { book, set, index, info } = this.place;
    const [link, plainLink] = [
      this.linkTo(this.hasMoves, this.isWholeSet),
      this.linkTo(false, true),
    ];
    fill(
      this.link,
      link
        ? this.field(words.say("share.link"), link)
        : element("p", {}, words.say("share.no-link")),
      link && !this.isOnline && element("p", {}, words.say("share.offline-link")),
    );
    const board = set.engine.embedText(this.isWholeSet ? undefined : index);
    const isPublished = this.isOnline && content.isSite === true;
    const skin = isPublished && this.skin !== "harbour" ? this.skin : undefined;
    const { levels } = set.summary;
    const number = levels.length > 1 ? `, ${words.say("web.level", { number: info.number })}` : "";
    const title = levels[index]?.title ?? book.title + number;
    const count = board && this.isWholeSet ? levels.filter((level) => level.error).length : 0;
    const picture = new URL(`pictures/${book.key}-${info.number}.png`, this.root).href;
    const hasPicture = isPublished && book.source === "page" && !set.details.sealedBy;
    const snippet = (label: string, note: string, text: string): Child =>
      element(
        "section",
        {},
        element("h4", {}, label),
        element("p", {}, note),
        this.field(label, text),
      );
    fill(
      this.snippets,
      count > 0 && element("p", { class: "alarm" }, words.say("share.left-out", { count })),
      board &&
        isPublished &&
        snippet(
          words.say("share.element"),
          words.say("share.element-note"),
          elementSnippet(this.root, { board, skin }),
        ),
      plainLink &&
        this.isOnline &&
        snippet(
          words.say("share.frame"),
          words.say("share.frame-note"),
          frameSnippet(content.isCommunity ? frameAddress(plainLink) : plainLink, title),
        ),
      board &&
        snippet(
          words.say("share.inline"),
          words.say("share.inline-note"),
          selfContainedSnippet(LIGHT_PLAYER, { board }),
        ),
      plainLink &&
        hasPicture &&
        snippet(
          words.say("share.image"),
          words.say("share.image-note"),
          pictureSnippet(plainLink, picture, title),
        ),
      !board && !(plainLink && this.isOnline) && element("p", {}, words.say("share.needs-hosting")),
    );
  }

  private get skin(): string | undefined {
    return BUILT_IN_SKINS.find((name) => name === this.app.skinName);
  }

  /** Only a level of this page can be named. Any other is carried in the link. */
  private linkTo(hasMoves: boolean, prefersName: boolean): string | undefined {
    const { book, set, index, info } = this.place;
    const moves = hasMoves
      ? this.app.board.table?.spell(set.details.isWorld ? "before" : "none")
      : undefined;
    const whole = set.engine.fragment(index, moves);
    const isNamed = book.source === "page" && !this.app.content.isLocal && (prefersName || !whole);
    if (whole && !isNamed) return this.address + whole;
    const world = isNamed || set.details.sealedBy ? undefined : this.published(index)?.text;
    if (!isNamed && !world) return undefined;
    const where: Record<string, string> = world
      ? { world }
      : { set: book.key, level: String(info.number) };
    return this.address + linkFragment({ ...where, ...(moves && { moves }) });
  }

  private field(label: string, text: string): HTMLElement {
    const { words } = this.app;
    const shown = text.length > PREVIEW ? `${text.slice(0, PREVIEW)}…` : text;
    const copy = button(words.say("web.copy"), COPY, () => {
      void copyText(this.app, text, words.say("web.copied")).then((isCopied) => {
        if (isCopied && copy.lastChild) setText(copy.lastChild, words.say("web.copied"));
      });
    });
    const area = element("textarea", { readonly: true, rows: 2, "aria-label": label }, shown);
    // Whatever is selected, half a snippet is of no use.
    area.addEventListener("copy", (event) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    });
    return element("div", { class: "copyable" }, area, copy);
  }

  private published(only: number | undefined, keepsSolutions = false): PublishedSet | undefined {
    const { book, set } = this.place;
    try {
      return JSON.parse(
        set.engine.published(book.name, book.bytes, only, keepsSolutions),
      ) as PublishedSet;
    } catch (thrown) {
      const problem = explainByLevel(this.app.words, findingOf(thrown));
      setText(this.status, this.app.words.say("share.refused", { problem }));
      return undefined;
    }
  }

  private savePage(isLight: boolean): void {
    const { book, index } = this.place;
    setText(this.status, "");
    const set = this.published(
      this.isWholeSet ? undefined : index,
      this.keepsSolutions && !isLight,
    );
    if (!set) return;
    // The title of a locked pack is part of its secret.
    const title = this.place.set.details.sealedBy ? book.name : book.title;
    const content: Content = { title, sets: [set], skin: this.skin ?? null, seed: this.app.seed };

    const page = isLight ? lightPage(JSON.stringify(content), LIGHT_PLAYER) : pageWith(content);
    download(`${set.key}${isLight ? "-light" : ""}.html`, page, "text/html;charset=utf-8");
  }

  private savePicture(): void {
    const table = this.place.set.engine.thumbnail(this.place.index, this.app.seed);
    if (!table) return;
    pictureOf(table, this.app.skin, 2400, 64).toBlob((image) => {
      if (image)
        download(
          `${this.place.book.key || "level"}-${this.place.info.number}.png`,
          image,
          "image/png",
        );
    });
  }
}
