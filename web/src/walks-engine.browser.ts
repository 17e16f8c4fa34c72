import init from "../wasm/walks.js";

await init({ module_or_path: new URL("../wasm/walks_bg.wasm", import.meta.url) });

export * from "../wasm/walks.js";
