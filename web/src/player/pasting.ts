// Pasted text: levels, a link, a backup, or moves.

import type { App } from "./app";
import { importProgress } from "./backups";
import { showProblems } from "./dialogs/problems";
import { kept } from "./kept-files";
import { Book } from "./library";
import { openLink } from "./links";
import { addBook } from "./opening";

export async function openText(app: App, text: string): Promise<void> {
  const { words, board } = app;
  const book = Book.ofText(words.say("pasted-set"), text);
  const fragment = /^\s*\w+:\/\/\S*?(#\S*)\s*$/.exec(text)?.[1];
  if (fragment && (await openLink(app, fragment, true))) return;
  const refusal = book.refusal?.message[0];
  if (refusal === "no-level.backup") {
    await importProgress(app, [new File([text], book.name)]);
  } else if (refusal !== "no-level" || !board.table) {
    await addBook(app, await kept(app, book));
  } else {
    const count = app.attempt(() => board.change((table) => table.paste(text)));
    if (count !== undefined && board.frame?.isWatching) app.tell(words.say("notice.losing-run"));
    else if (count !== undefined) app.tell(words.say("notice.pasted-moves", { count }));
    // Several lines that are no moves may be a board in other symbols.
    else if (text.trim().split("\n").length > 2 && /[^\slurd\d]|^[\s\d]+$/i.test(text))
      showProblems(app, book);
  }
}
