// Builds the engine's two WebAssembly modules, and their JavaScript glue, into wasm/.

import { execFileSync } from "node:child_process";
import { copyFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));

/**
 * Its own folder keeps these builds from undoing the native ones, which may use another toolchain.
 * @param {string} command
 * @param {string[]} rest
 */
function cargo(command, ...rest) {
  execFileSync("cargo", [command, "--locked", "--target-dir", "target/web", ...rest], { cwd: root, stdio: "inherit" });
}

// Vector instructions, with no more inlining or unrolling than a build for size has.
const FLAGS = ["-Ctarget-feature=+simd128", "-Cllvm-args=-inline-threshold=50 -unroll-threshold=0"];

for (const name of ["walks", "extras"]) {
  const flags = `target.wasm32-unknown-unknown.rustflags=${JSON.stringify(FLAGS)}`;
  const target = ["--target", "wasm32-unknown-unknown", "--profile", "wasm", "--config", flags];
  cargo("build", "-p", "exactwalk-wasm", ...target, "--no-default-features", "--features", name);
  const built = "target/web/wasm32-unknown-unknown/wasm/exactwalk_wasm.wasm";
  const glue = ["-p", "exactwalk-glue", "--example", "exactwalk-glue", "--config", "profile.dev.opt-level=0"];
  cargo("run", ...glue, "--", built, name, "web/wasm");
}
for (const name of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(`${root}${name}`, `${root}web/${name}`);
