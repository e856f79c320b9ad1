// Runs one search. The page ends a search by ending its worker.

import init, { HintSearch, Shortening, Trial } from "#engine";

import type { Job, Report } from "./types";

/** In milliseconds: for a hint, for one earlier position of it, for shortening, and between reports. */
const HINT_TIME = 30_000;
const PROBE_TIME = 4_000;
const SHORTENING_TIME = 8_000;
const REPORT = 150;
const SLICE = 200_000;

type Request = Job & { engine: WebAssembly.Module };
type Search = HintSearch | Shortening | Trial;

onmessage = (event: MessageEvent<Request>) => {
  // An error that is reported reaches the page, and a rejected promise would not.
  answer(event.data).catch(reportError);
};

function begin(job: Job): [Search | undefined, time: number] {
  if (job.kind === "trial") return [Trial.of(job.text, job.seed), job.time];
  if (job.kind === "shorten") return [Shortening.of(job.board, job.moves), SHORTENING_TIME];
  return [HintSearch.of(job.board, job.moves), HINT_TIME];
}

async function answer(request: Request): Promise<void> {
  await init({ module_or_path: request.engine });
  const [search, time] = begin(request);
  const report = (isFinal: boolean): void =>
    postMessage({
      nodes: search?.nodes() ?? 0,
      answer: search?.verdict(),
      isFinal,
    } satisfies Report);
  const started = performance.now();
  let [reported, probe, probeStarted] = [started, 0, started];
  for (let now = started; now - started < time && search?.run(SLICE); now = performance.now()) {
    if (search instanceof HintSearch) {
      if (search.probe() !== probe) [probe, probeStarted] = [search.probe(), now];
      if (now - probeStarted > PROBE_TIME) search.skipProbe();
    }
    if (now - reported < REPORT) continue;
    reported = now;
    report(false);
  }
  report(true);
}
