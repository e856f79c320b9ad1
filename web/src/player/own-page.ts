// Links to this page, and copies of it.

import { fullPage, linkVersion } from "#engine";
import { packedEngine } from "../engine/load";
import type { Content } from "./types";

/** With no query, which may hold a token or a level. */
export function ownAddress(): string {
  return location.href.replace(/[?#].*/, "");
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
  return fullPage(JSON.stringify(content), script, packedEngine());
}
