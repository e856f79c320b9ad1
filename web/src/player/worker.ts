// Searches for one hint. The page ends a search by ending its worker.

import init, { HintSearch } from "#engine";
import type { Question } from "./types";

/** In milliseconds: for the whole search, for one earlier position, and between reports. */
const TIME = 30_000;
const PROBE_TIME = 4_000;
const REPORT = 150;

const SLICE = 200_000;

type Request = Question & { engine: WebAssembly.Module };

onmessage = (event: MessageEvent<Request>) => {
  // An error that is reported reaches the page, and a rejected promise would not.
  answer(event.data).catch(reportError);
};

async function answer(data: Request): Promise<void> {
  await init({ module_or_path: data.engine });
  const search = HintSearch.of(data.board, data.moves);
  const started = performance.now();
  let [reported, probe, probeStarted] = [started, 0, started];
  for (let now = started; now - started < TIME && search?.run(SLICE); now = performance.now()) {
    if (search.probe() !== probe) [probe, probeStarted] = [search.probe(), now];
    if (now - probeStarted > PROBE_TIME) search.skipProbe();
    if (now - reported < REPORT) continue;
    reported = now;
    postMessage(search.nodes());
  }
  postMessage(JSON.parse(search?.verdict() ?? '{"verdict":"unknown"}'));
}
