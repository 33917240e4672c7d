// A slap search or count on every core. Plain workers share no memory, so one of them plans the job, each
// takes a shard of it, and their checkpoints are joined at the end, or when Stop is pressed.

import { Engine, type Extras, type Runner } from "./engine";
import type { Job, Params, Progress, Results } from "./results";

/** Each worker takes memory, and is worth starting only for this much work. */
const MOST_WORKERS = 32;
const SECONDS_EACH = 0.02;

const workersFor = (seconds: number): number =>
  Math.max(1, Math.min(navigator.hardwareConcurrency, MOST_WORKERS, Math.floor(seconds / SECONDS_EACH)));

/** How long a team takes over this many seconds of one core's work. */
export const onEveryCore = (seconds: number): number => seconds / workersFor(seconds);

export class Team implements Runner {
  private readonly leader = new Engine();
  private members: Engine[] = [];
  private readonly size: number;

  /** A team for work that would take one core about this long. */
  constructor(seconds: number) {
    this.size = workersFor(seconds);
  }

  async run<J extends Job>(job: J, params: Params, { more, onProgress }: Extras = {}): Promise<Results[J] | undefined> {
    const counts = job === "slap-count";
    const plan = await this.leader.run(counts ? "slap-plan-count" : "slap-plan-search", params, { more: { shards: this.size } });
    if (!plan) return undefined;
    const reports: Progress[] = plan.shards.map(() => ({ done: 0 }));
    this.members = plan.shards.map(() => new Engine());
    const searched = await Promise.all(this.members.map(async (member, place) => {
      const hear = (progress: Progress): void => {
        reports[place] = progress;
        const done = reports.reduce((sum, it) => sum + it.done, 0) / reports.length;
        onProgress?.({ done, longest: Math.max(...reports.map((it) => it.longest ?? 0)) });
      };
      const checkpoints = plan.shards.slice(place, place + 1);
      const part = await member.run("slap-shard", params, { more: { checkpoints }, onProgress: hear });
      if (part?.enough) this.stop();
      // A member that was stopped before it began has done nothing of its shard.
      return part ? [part.checkpoint] : checkpoints;
    }));
    return this.members.length > 0 ? this.leader.run(job, params, { more: { ...more, checkpoints: searched.flat() } }) : undefined;
  }

  stop(): void {
    for (const engine of this.members.length > 0 ? this.members : [this.leader]) engine.stop();
  }

  close(): void {
    for (const engine of [this.leader, ...this.members.splice(0)]) engine.close();
  }
}
