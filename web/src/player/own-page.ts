// Links to this page, and copies of it.

import { type Content, fullPage, linkVersion } from "#engine";
import { packedEngine } from "../engine/load";

/** Where links lead. A page from this computer needs a token, which a link must not give away. */
export function ownAddress({ isLocal }: Content): string {
  return isLocal ? `${location.origin}/play` : location.href.replace(/[?#].*/, "");
}

/** Whether other people can reach this page. */
export function isOnline({ isLocal }: Content): boolean {
  return location.protocol.startsWith("http") && !isLocal;
}

export function linkFragment(parameters: Record<string, string>): string {
  return `#${new URLSearchParams({ v: linkVersion(), ...parameters }).toString()}`;
}

/** This player with other content. */
export function pageWith(content: Content): string {
  const script = document.getElementById("estiba-player")?.textContent ?? "";
  return fullPage(content, script, packedEngine());
}
