// Long work, in workers of its own: its progress, the time left and a button that stops it.

import { Engine, type Extras, type Runner } from "../solvers/engine";
import { requestOf } from "../solvers/requests";
import type { Job, Params, Progress, Results } from "../solvers/results";
import { button, h } from "./dom";
import { duration, percent } from "./words";

/** Work that ends sooner than this shows no bar. */
const QUIET_MS = 200;

export class Work {
  private readonly bar = h("progress", { max: 1, "aria-label": "Progress" });
  private readonly words = h("span");
  private readonly stop = button({}, "Stop", () => this.runner?.stop());
  private readonly panel = h("div", { class: "work" }, this.bar, this.words, this.stop);
  private readonly note = h("p", { class: "hint", role: "status" });
  readonly element = h("div", { class: "working", tabindex: -1 }, this.note);
  private runner: Runner | undefined;
  /** The last request, with its result or the promise of one. */
  private last: { request: string; result: Promise<unknown> } | undefined;

  /**
   * Runs a job in place of any earlier one, unless that had the same request. It gives nothing if it is
   * stopped with nothing to show.
   */
  run<J extends Job>(doing: string, job: J, params: Params, extras: Extras = {}, runner: Runner = new Engine()): Promise<Results[J] | undefined> {
    const request = JSON.stringify([job, requestOf(job, params), extras.more]);
    if (this.last?.request !== request || extras.file) {
      this.cancel();
      this.last = { request, result: this.watch(doing, runner, (onProgress) => runner.run(job, params, { ...extras, onProgress })) };
    }
    return this.last.result as Promise<Results[J] | undefined>;
  }

  /** Lets the next request be run, even if the last one was the same and has ended. */
  forget(): void {
    if (!this.runner) this.last = undefined;
  }

  /** Drops the running job, and whatever it would have said. */
  cancel(): void {
    this.last = undefined;
    this.note.textContent = "";
    this.end();
  }

  private async watch<T>(doing: string, runner: Runner, start: (onProgress: (progress: Progress) => void) => Promise<T>): Promise<T | undefined> {
    this.runner = runner;
    const began = performance.now();
    const onProgress = (progress: Progress): void => this.draw(doing, progress, (performance.now() - began) / 1000);
    onProgress({ done: 0 });
    const timer = setTimeout(() => {
      if (this.runner === runner) this.element.prepend(this.panel);
    }, QUIET_MS);
    try {
      const result = await start(onProgress);
      if (this.runner !== runner) return undefined;
      if (!result) this.note.textContent = "Stopped before there was a result.";
      return result;
    } finally {
      clearTimeout(timer);
      if (this.runner === runner) this.end();
    }
  }

  private end(): void {
    this.runner?.close();
    this.runner = undefined;
    if (document.activeElement === this.stop) this.element.focus({ preventScroll: true });
    this.panel.remove();
  }

  private draw(doing: string, { done, longest }: Progress, seconds: number): void {
    const parts = [doing];
    if (done > 0) {
      this.bar.value = done;
      parts.push(`${percent(done)} done`);
      if (seconds > 1 && done > 0.002) parts.push(`about ${duration((seconds * (1 - done)) / done)} left`);
    } else {
      this.bar.removeAttribute("value");
    }
    if (longest) parts.push(`longest so far ${longest}`);
    this.words.textContent = parts.join(" · ");
  }
}
