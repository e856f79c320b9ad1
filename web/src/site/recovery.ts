// The link that signs a player in on another device.

import { clearFragment, element, fill } from "../dom";
import type { App } from "../player/app";
import { button, row } from "../player/widgets";
import { copyable } from "../player/dialogs/copyable";
import { openDialog } from "../player/dialogs/dialog";
import { type Api, causeOf } from "./api";

const FRAGMENT = "#player=";

/** Nothing for a player with no nickname. */
export function recoveryLink(app: App): HTMLElement | undefined {
  const { words, storage } = app;
  const { token } = storage.identity;
  if (token === undefined) return undefined;
  const label = words.say("site.recovery-link");
  return element(
    "section",
    { class: "recovery" },
    element("h3", {}, label),
    element("p", {}, words.say("site.recovery-note")),
    copyable(app, label, `${origin}/play${FRAGMENT}${token}`),
  );
}

/** It asks first, since anyone can send a link, and the wins here would go to its nickname. */
export async function followRecoveryLink(
  app: App,
  api: Api,
  afterwards: () => void,
): Promise<void> {
  if (!location.hash.startsWith(FRAGMENT)) return;
  const { words } = app;
  const token = location.hash.slice(FRAGMENT.length);
  clearFragment();
  const content = element("div", { class: "standings", role: "status" });
  openDialog(app, words.say("site.recovery-link"), content);
  try {
    const nickname = await api.nicknameOf(token);
    const signIn = (): void => {
      app.storage.identity.adopt(token);
      afterwards();
      const browse = element("a", { class: "button primary", href: "/" }, words.say("site.browse"));
      fill(content, element("p", {}, words.say("site.signed-in", { nickname })), row(browse));
      browse.focus();
    };
    fill(
      content,
      element("p", {}, words.say("site.recover", { nickname })),
      row(button(words.say("site.sign-in"), undefined, signIn, "primary")),
    );
  } catch (thrown) {
    const text = words.say("site.not-recovered", { cause: causeOf(thrown) });
    fill(content, element("p", { class: "alarm" }, text));
  }
}
