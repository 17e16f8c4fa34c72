import init from "../wasm/extras.js";

await init({ module_or_path: new URL("../wasm/extras_bg.wasm", import.meta.url) });

export * from "../wasm/extras.js";
