import type { ApiError, SubmittedSet } from "#engine";
import { element, fill } from "../../dom";
import { diagnosticOf } from "../../engine/errors";
import { checkbox } from "../../player/widgets";
import { form } from "../../player/dialogs/dialog";
import { explainByLevel } from "../../player/explain";
import type { EditSession } from "../session";

/** The part of the export that sends the set to the community site that serves this page. */
export function submission(session: EditSession): HTMLElement[] {
  const { words } = session.app;
  const email = element("input", { type: "email", autocomplete: "email" });
  const outcome = element("ul", { class: "problems", role: "status" });
  let showsEmail = false;
  // The same set sent again is then known for a retry.
  const attempt = crypto.getRandomValues(new BigUint64Array(2)).join("");
  const show = (...lines: (string | Node)[]): void => {
    fill(outcome, ...lines.map((line) => element("li", {}, line)));
  };
  const send = async (): Promise<void> => {
    const body = new FormData();
    const { text } = session.editor.export("");
    body.set("levels", new Blob([text]), session.frame.isWorld ? "levels.world" : "levels.sok");
    if (email.value) body.set("email", email.value);
    if (showsEmail) body.set("show_email", "on");
    show(words.say("editor.sending"));
    const headers = { "Idempotency-Key": attempt, "Accept-Language": words.code };
    const options = { method: "POST", body, headers, referrerPolicy: "same-origin" } as const;
    const response = await fetch("/api/v1/sets", options).catch(() => undefined);
    const answer = (await response?.json().catch(() => undefined)) as
      Partial<SubmittedSet & ApiError> | undefined;
    if (answer?.link) {
      show(words.say("editor.submitted"), element("a", { href: answer.link }, answer.link));
    } else if (answer?.problems?.length) {
      show(
        ...answer.problems.map(({ level, message }) =>
          level ? words.say("of-level", { level, problem: message }) : message,
        ),
      );
    } else {
      show(answer?.message ?? words.say("editor.not-sent"));
    }
  };
  const submit = (): void => {
    send().catch((thrown: unknown) => show(explainByLevel(words, diagnosticOf(thrown))));
  };
  return [
    element("h3", {}, words.say("editor.to-site")),
    checkbox(words.say("editor.show-email"), (isOn) => (showsEmail = isOn)),
    form(words.say("editor.your-email"), email, words.say("editor.submit"), submit),
    outcome,
  ];
}
