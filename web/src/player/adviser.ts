import type { Answers, Job, Report } from "./types";

let workerAddress: string | undefined;

/** Runs searches off the thread that draws, one at a time. */
export class Adviser {
  nodes = 0;
  private worker: Worker | undefined;
  private finish: (() => void) | undefined;

  constructor(
    private readonly engine: WebAssembly.Module,
    private readonly onProgress: () => void,
  ) {}

  /** There is no answer if the worker fails before it has one. */
  start<Asked extends Job>(
    job: Asked,
    take: (answer: Answers[Asked["kind"]] | undefined) => void,
  ): void {
    this.cancel();
    workerAddress ??= URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" }));
    const worker = (this.worker = new Worker(workerAddress));
    let answer: string | undefined;
    const finish = (this.finish = (): void => {
      if (worker !== this.worker) return;
      this.cancel();
      take(answer === undefined ? undefined : (JSON.parse(answer) as Answers[Asked["kind"]]));
    });
    worker.onerror = worker.onmessageerror = finish;
    worker.onmessage = ({ data }: MessageEvent<Report>) => {
      if (worker !== this.worker) return;
      [answer, this.nodes] = [data.answer, data.nodes];
      if (data.isFinal) finish();
      else this.onProgress();
    };
    worker.postMessage({ ...job, engine: this.engine });
  }

  /** Ends the search with the answer that it has so far. */
  finishEarly(): void {
    this.finish?.();
  }

  cancel(): void {
    this.worker?.terminate();
    [this.worker, this.nodes] = [undefined, 0];
  }
}
