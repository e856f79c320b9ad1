// Requests to the program that serves the page on this computer.

import type { Message } from "#engine";

/** Browsers refuse a larger request that is to outlive its page. */
const KEEPALIVE_LENGTH = 20_000;

/** With no `cause`, the program is not there. */
export type Reply<Answer> = { answer: Answer } | { cause: Message | undefined };

export async function callServer<Answer>(
  path: string,
  method = "GET",
  content?: object,
): Promise<Reply<Answer>> {
  const body = content ? JSON.stringify(content) : null;
  const response = await fetch(path + location.search, {
    method,
    body,
    headers: { "Content-Type": "application/json" },
    // With no referrer, a browser would send `null` for the origin.
    referrerPolicy: "same-origin",
    keepalive: method !== "GET" && (body?.length ?? 0) < KEEPALIVE_LENGTH,
  }).catch(() => undefined);
  const answer: unknown = await response?.json().catch(() => undefined);
  if (answer !== undefined && response?.ok) return { answer: answer as Answer };
  return { cause: answer as Message | undefined };
}
