// The command line, which the package and the page must agree with.

import { execFileSync, spawnSync } from "node:child_process";
import { delimiter, dirname, resolve } from "node:path";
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

/** What a shell command prints, with `exactwalk` on the path. */
export function shell(path, command, env = {}) {
  const { stdout, stderr, status } = spawnSync("sh", {
    input: `${command}\n`,
    encoding: "utf8",
    maxBuffer: 1 << 28,
    env: { ...process.env, ...env, PATH: dirname(path) + delimiter + process.env.PATH },
  });
  if (status > 1) throw new Error(`${command}\n${stderr}`);
  return stdout.trimEnd();
}
