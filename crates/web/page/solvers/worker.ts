// A worker: it runs one job at a time in WebAssembly, off the page's thread.

import startGrader, { grade } from "../../generated/grader.js";
import start, { begin } from "../../generated/solvers.js";
import type { Order, Reply } from "./messages";

let stopping = false;
const stopWanted = (): boolean => stopping;

/** Lets waiting messages in. A timer would be slowed down in a tab that is out of sight. */
function breathe(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

async function run({ module, job, file }: Exclude<Order, "stop">): Promise<void> {
  stopping = false;
  try {
    if (file) {
      await startGrader({ module_or_path: module });
      grade(job, file);
      return;
    }
    await start({ module_or_path: module });
    const search = begin(job);
    while (search?.advance(stopWanted())) await breathe();
    search?.free();
  } catch (error) {
    postMessage(JSON.stringify({ crash: String(error) } satisfies Reply));
  }
}

addEventListener("message", ({ data }: MessageEvent<Order>) => {
  if (data === "stop") stopping = true;
  else void run(data);
});
