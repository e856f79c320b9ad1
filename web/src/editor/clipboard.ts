import { holdsLevels } from "#engine";
import type { Message, Spot } from "../engine/types";
import type { Notice } from "../player/app";
import { askSymbols, suggestsSymbols } from "../player/dialogs/symbols";
import { bytesOf } from "../player/exchange";
import type { Desk } from "./desk";

/** For a browser that does not let a button read the clipboard. */
let lastCopy = "";

/** The selection, or else the whole board. */
export function copy(desk: Desk, cuts: boolean, data?: DataTransfer): void {
  lastCopy = desk.bench.copy();
  if (data) data.setData("text/plain", lastCopy);
  else if (isSecureContext) navigator.clipboard.writeText(lastCopy).catch(() => undefined);
  if (cuts) desk.change((bench) => bench.reshape("erase"));
  else desk.tell(desk.app.words.say("web.copied"));
}

export async function pasteByButton(desk: Desk): Promise<void> {
  const read = (): Promise<string> => navigator.clipboard.readText().catch(() => "");
  paste(desk, (isSecureContext && (await read())) || lastCopy, desk.frame.corner);
}

/** A piece of a board, a solution of this level, or whole levels. */
export function paste(desk: Desk, text: string, corner: Spot): void {
  const { words } = desk.app;
  const refusal = desk.refusalOf((bench) => bench.paste(text, ...corner));
  if (!refusal) {
    desk.tool = "select";
    desk.refresh();
    desk.tell(words.say("editor.pasted"));
  } else if (desk.change((bench) => bench.attach(desk.frame.index, text))) {
    desk.tell(words.say("editor.attached"));
  } else {
    let added = "";
    const failure = desk.refusalOf((it) => (added = it.import(new TextEncoder().encode(text), "")));
    if (failure) desk.tell(words.explain(refusal), "alarm");
    else desk.tell(words.tell(JSON.parse(added) as Message));
  }
}

/** Levels, or lists of solutions, which therefore go last. */
export async function importFiles(desk: Desk, files: File[], symbols = ""): Promise<void> {
  const { words } = desk.app;
  const read = async (file: File): Promise<[File, Uint8Array | undefined, number]> => {
    const bytes = await bytesOf(desk.app, file);
    return [file, bytes, bytes && holdsLevels(bytes) ? 1 : 0];
  };
  const reports: string[] = [];
  let hasFailed = false;
  let offer: Notice["offer"];
  for (const [file, bytes] of (await Promise.all(files.map(read))).sort((a, b) => b[2] - a[2])) {
    let report = words.say("web.unreadable-file", { name: file.name });
    const refusal = desk.refusalOf((bench) => {
      if (bytes) report = words.tell(JSON.parse(bench.import(bytes, symbols)) as Message);
    });
    if (bytes && refusal && (suggestsSymbols(refusal) || refusal.message[0] === "no-solutions")) {
      const again = (chosen: string): void => void importFiles(desk, [file], chosen);
      offer = [words.say("symbols.choose"), () => askSymbols(desk.app, bytes, again)];
    }
    hasFailed ||= Boolean(refusal) || !bytes;
    reports.push(`${file.name}: ${refusal ? words.explain(refusal) : report}`);
  }
  desk.tell(reports.join(" "), hasFailed ? "alarm" : "strong", offer);
}
