import type { UserConfig } from "vite";

export default {
  // The site works from any folder of any static host.
  base: "./",
  build: { outDir: "../dist", emptyOutDir: true },
  worker: { format: "es" },
} satisfies UserConfig;
