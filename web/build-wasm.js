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

for (const name of ["walks", "extras"]) {
  const simd = 'target.wasm32-unknown-unknown.rustflags=["-Ctarget-feature=+simd128"]';
  const target = ["--target", "wasm32-unknown-unknown", "--profile", "wasm", "--config", simd];
  cargo("build", "-p", "exactwalk-wasm", ...target, "--no-default-features", "--features", name);
  const built = "target/web/wasm32-unknown-unknown/wasm/exactwalk_wasm.wasm";
  cargo("run", "-p", "exactwalk-glue", "--config", "profile.dev.opt-level=0", "--", built, name, "web/wasm");
}
for (const name of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(`${root}${name}`, `${root}web/${name}`);
