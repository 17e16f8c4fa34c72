// The command line, which the package and the page must agree with.

import { execFileSync, spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** The program that `EXACTWALK` names, or else one built now. */
export function program(profile = "debug") {
  if (process.env.EXACTWALK) return resolve(process.env.EXACTWALK);
  execFileSync("cargo", ["build", "--locked", ...(profile === "release" ? ["--release"] : [])], {
    cwd: ROOT,
    stdio: "inherit",
  });
  return resolve(ROOT, "target", profile, "exactwalk");
}

/** What a shell command prints, with `exactwalk` standing for the program at `path`. */
export function shell(path, command, env = {}) {
  const { stdout, stderr, status } = spawnSync("sh", {
    input: `exactwalk() { "$EXACTWALK" "$@"; }\n${command}\n`,
    encoding: "utf8",
    maxBuffer: 1 << 28,
    env: { ...process.env, ...env, EXACTWALK: path },
  });
  if (status > 1) throw new Error(`${command}\n${stderr}`);
  return stdout.trimEnd();
}
