// The page's side of a worker.

import type { More } from "../../generated/types";
import { UNLOADED, grader, solvers, workerScript } from "./files";
import type { Order, Reply } from "./messages";
import { Problem } from "./problem";
import { commandOf, problemOf, requestOf } from "./requests";
import type { Job, Params, Progress, Results } from "./results";

/** How long a worker has to hand in what it knows, once it is told to stop. */
const GRACE_MS = 4000;

export interface Extras {
  /** What the page adds to the request. */
  more?: More;
  file?: Uint8Array;
  onProgress?: (progress: Progress) => void;
}

/** Runs one job at a time. */
export interface Runner {
  /** Gives nothing if it is closed first. */
  run<J extends Job>(job: J, params: Params, extras?: Extras): Promise<Results[J] | undefined>;
  /** Asks for what is known so far. A job that cannot say is ended at once. */
  stop(): void;
  close(): void;
}

/** One worker. */
export class Engine implements Runner {
  private worker: Worker | undefined;
  /** Whether the job pauses now and then, to hear if it should stop. */
  private pauses = false;
  private abandon: (() => void) | undefined;

  run<J extends Job>(job: J, params: Params, { more = {}, file, onProgress }: Extras = {}): Promise<Results[J] | undefined> {
    return new Promise((resolve, reject) => {
      const order = JSON.stringify({ job, fields: requestOf(job, params), more });
      const abandon = (this.abandon = () => resolve(undefined));
      const fail = (problem: Problem): void => {
        reject(problem);
        this.close();
      };
      const hear = (reply: Reply): void => {
        if ("progress" in reply) {
          this.pauses = reply.progress.pauses ?? false;
          onProgress?.(reply.progress);
        } else if ("result" in reply) resolve(reply.result as Results[J]);
        else if ("problem" in reply) reject(problemOf(job, reply.problem, reply.too_big ? commandOf(job, params) : undefined));
        else fail(new Problem(`the solver gave out, most likely for lack of memory (${reply.crash}). This command does the same work:`, commandOf(job, params)));
      };
      Promise.all([workerScript(), file ? grader() : solvers()]).then(([script, module]) => {
        if (this.abandon !== abandon) return;
        const worker = (this.worker ??= new Worker(script, { type: "module" }));
        worker.onerror = () => fail(new Problem(UNLOADED));
        worker.onmessage = ({ data }: MessageEvent<string>) => hear(JSON.parse(data) as Reply);
        worker.postMessage({ module, job: order, file } satisfies Order);
      }, fail);
    });
  }

  stop(): void {
    this.worker?.postMessage("stop" satisfies Order);
    setTimeout(() => this.close(), this.pauses ? GRACE_MS : 0);
  }

  close(): void {
    this.worker?.terminate();
    this.abandon?.();
    this.worker = this.abandon = undefined;
  }
}

const shared = new Engine();
let queue: Promise<unknown> = Promise.resolve();

/** Runs a short job on the worker that all views share. */
export function ask<J extends Job>(job: J, params: Params, more: More = {}): Promise<Results[J]> {
  const asked = queue.then(async () => {
    const result = await shared.run(job, params, { more });
    if (!result) throw new Problem(UNLOADED);
    return result;
  });
  queue = asked.catch(() => undefined);
  return asked;
}
