import { source } from "#source";
import init from "../wasm/extras.js";

await init({ module_or_path: source(new URL("../wasm/extras_bg.wasm", import.meta.url)) });

export * from "../wasm/extras.js";
