// What the page and a worker say to each other. Replies are JSON, which src/reply.rs writes.

import type { Part } from "./problem";
import type { Progress } from "./results";

/** `job` is the JSON that src/order.rs reads. */
export type Order = { module: WebAssembly.Module; job: string; file: Uint8Array | undefined } | "stop";

export type Reply =
  | { progress: Progress }
  | { result: unknown }
  /** With `too_big`, the request is sound but beyond a browser. */
  | { problem: Part[]; too_big: boolean }
  | { crash: string };
