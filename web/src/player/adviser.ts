import type { Question, Verdict } from "./types";

let workerAddress: string | undefined;

/** Runs the solver off the thread that draws, one search at a time. */
export class Adviser {
  nodes = 0;
  private worker: Worker | undefined;

  constructor(
    private readonly engine: WebAssembly.Module,
    private readonly onProgress: () => void,
    private readonly onVerdict: (verdict: Verdict) => void,
  ) {}

  start(question: Question): void {
    this.cancel();
    workerAddress ??= URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" }));
    const worker = (this.worker = new Worker(workerAddress));
    const finish = (verdict: Verdict): void => {
      if (worker !== this.worker) return;
      this.cancel();
      this.onVerdict(verdict);
    };
    worker.onerror = worker.onmessageerror = () => finish({ verdict: "unknown" });
    worker.onmessage = ({ data }: MessageEvent<number | Verdict>) => {
      if (typeof data !== "number") finish(data);
      else if (worker === this.worker) this.report(data);
    };
    worker.postMessage({ ...question, engine: this.engine });
  }

  cancel(): void {
    this.worker?.terminate();
    [this.worker, this.nodes] = [undefined, 0];
  }

  private report(nodes: number): void {
    this.nodes = nodes;
    this.onProgress();
  }
}
