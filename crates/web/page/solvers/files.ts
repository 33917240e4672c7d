// The files that the workers run. Each is fetched once and kept, so that every view works offline.

import { Problem } from "./problem";

export const UNLOADED = "the solvers could not be started. They need a connection the first time, and a browser from 2023 or later";

/** Work that is done when it is first wanted, and again only if it failed. */
function once<T>(make: () => Promise<T>): () => Promise<T> {
  let made: Promise<T> | undefined;
  return () =>
    (made ??= make().catch(() => {
      made = undefined;
      throw new Problem(UNLOADED);
    }));
}

async function fetched(name: string): Promise<ArrayBuffer> {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(response.statusText);
  return response.arrayBuffer();
}

// Nothing is streamed, so the host may send any MIME type.
export const solvers = once(async () => WebAssembly.compile(await fetched("solvers.wasm")));
export const grader = once(async () => WebAssembly.compile(await fetched("grader.wasm")));
export const workerScript = once(async () => URL.createObjectURL(new Blob([await fetched("worker.js")], { type: "text/javascript" })));

/** Ends when the first view has what it needs, or cannot have it. The grader follows in the background. */
export async function preload(): Promise<void> {
  await Promise.allSettled([solvers(), workerScript()]);
  grader().catch(() => undefined);
}
