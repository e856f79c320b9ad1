import { checkSymbols, type Diagnostic, firstLines } from "#engine";

import { element, setText } from "../../dom";
import { diagnosticOf } from "../../engine/errors";
import type { App } from "../app";
import { closeDialogs, openDialog } from "./dialog";
import { div } from "../widgets";

const SHOWN_LINES = 30;

/** Whether a file may only be in another alphabet. */
export function suggestsSymbols({ message: { key } }: Diagnostic): boolean {
  return (
    ["no-level", "no-level.digits", "unknown-character"].includes(key) || key.endsWith(".symbols")
  );
}

/** Asks what the characters of a file's boards stand for. `take` gets them as `--symbols` does. */
export function askSymbols(app: App, file: Uint8Array, take: (symbols: string) => void): void {
  const { words } = app;
  const tiles: [name: string, label: string, usual: string][] = [
    ["wall", words.say("symbols.wall"), "#"],
    ["floor", words.say("symbols.floor"), "-"],
    ["goal", words.say("symbols.goal"), "."],
    ["box", words.say("symbols.box"), "$"],
    ["box-on-goal", words.say("symbols.box-on-goal"), "*"],
    ["player", words.say("symbols.player"), "@"],
    ["player-on-goal", words.say("symbols.player-on-goal"), "+"],
  ];
  const fields = tiles.map(([name, label, placeholder]) => {
    const input = element("input", {
      type: "text",
      name,
      placeholder,
      autocapitalize: "off",
      autocomplete: "off",
    });
    return { input, label: element("label", { class: "stacked" }, label, input) };
  });
  const status = element("p", { class: "alarm", role: "alert" });
  const onsubmit = (event: Event): void => {
    event.preventDefault();
    const pairs = fields.flatMap(({ input }) =>
      Array.from(input.value.replaceAll("\ufe0f", ""), (symbol) => `${input.name}=${symbol}`),
    );
    try {
      checkSymbols(pairs.join(","));
    } catch (thrown) {
      setText(status, words.explain(diagnosticOf(thrown)));
      return;
    }
    closeDialogs();
    take(pairs.join(","));
  };
  closeDialogs();
  openDialog(
    app,
    words.say("symbols.title"),
    element("p", {}, words.say("symbols.help")),
    element("pre", { class: "sample", tabindex: 0 }, firstLines(file, SHOWN_LINES)),
    element(
      "form",
      { onsubmit },
      div("symbols", ...fields.map((field) => field.label)),
      status,
      element("button", { class: "button primary" }, words.say("symbols.read")),
    ),
  );
}
