// With no top-level await, `require` can load it too.

import { readFileSync } from "node:fs";
import { initSync } from "../wasm/walks.js";

initSync({ module: readFileSync(new URL("../wasm/walks_bg.wasm", import.meta.url)) });

export * from "../wasm/walks.js";
