// Writes the TypeScript types of the Rust requests, against which tsc checks page/solvers/requests.ts.

import { readFileSync, writeFileSync } from "node:fs";
import { initSync, typescript } from "../generated/types.js";

const generated = (name) => new URL(`../generated/${name}`, import.meta.url);
initSync({ module: readFileSync(generated("types_bg.wasm")) });
writeFileSync(generated("requests.ts"), typescript());
