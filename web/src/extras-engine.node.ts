// With no top-level await, `require` can load it too.

import { readFileSync } from "node:fs";
import { initSync } from "../wasm/extras.js";

initSync({ module: readFileSync(new URL("../wasm/extras_bg.wasm", import.meta.url)) });

export * from "../wasm/extras.js";
