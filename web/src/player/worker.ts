// Runs one search. The page ends a search by ending its worker.

import init, { type Job, Search } from "#engine";

import type { Report } from "./background-search";

const REPORT_MILLISECONDS = 150;

onmessage = ({ data }: MessageEvent<[Job, WebAssembly.Module]>) => {
  // An error that is reported reaches the page, and a rejected promise would not.
  run(...data).catch(reportError);
};

async function run(job: Job, engine: WebAssembly.Module): Promise<void> {
  await init({ module_or_path: engine });
  const [search, started] = [Search.of(job), performance.now()];
  const report = (isFinal: boolean): void => {
    const [nodes, answer] = [search?.nodes() ?? 0, search?.answer()];
    postMessage({ nodes, answer, isFinal } satisfies Report);
  };
  let reported = started;
  for (let now = started; search?.run(now - started); now = performance.now()) {
    if (now - reported < REPORT_MILLISECONDS) continue;
    reported = now;
    report(false);
  }
  report(true);
}
