// Calls a contestant's function: node driver.cjs SOURCE CLASS NAME RESULT NUMBERS...
const fs = require("fs");
const { pathToFileURL } = require("url");
const { inspect } = require("util");
const { compileFunction } = require("vm");

const [filename, owner, name, result, ...numbers] = process.argv.slice(2);
const declared = (word) => `typeof ${word} === "function" ? ${word} : undefined`;
const found = `globalThis.exactwalkFound = [${declared(name)}, ${owner && declared(owner)}];`;
const body = `${fs.readFileSync(filename, "utf8")}\n;${found}`;
const own = { exports: {} };

function giveUp(reason) {
  fs.rmSync(result);
  throw reason;
}

/** Runs the source as a script or, if it is none, as a module. */
async function load() {
  let script;
  try {
    script = compileFunction(body, ["require", "module", "exports"], { filename });
  } catch {
    const copy = filename.replace(/js$/, "mjs");
    fs.writeFileSync(copy, body);
    Object.assign(globalThis, { require, module: own, exports: own.exports });
    return import(pathToFileURL(copy));
  }
  script(require, own, own.exports);
}

async function main() {
  fs.writeFileSync(result, "");
  await load().catch((error) => {
    // These would stop a compiler, in another language.
    if (error instanceof SyntaxError || /MODULE_NOT_FOUND/.test(error?.code)) giveUp(error);
    throw error;
  });
  const [free, Class] = globalThis.exactwalkFound ?? [];
  const holder = Class ? (Class[name] ? Class : new Class()) : free ? { [name]: free } : own.exports;
  const callee = holder[name] ?? holder;
  if (typeof callee !== "function") giveUp(`${name} is neither at the top level nor in a class there`);
  const answer = callee.apply(holder, numbers.map(Number));
  if (typeof answer !== "string") {
    throw `${name} must return a string, but returned ${inspect(answer).slice(0, 40)}`;
  }
  fs.writeFileSync(result, `=${answer}`);
}

main().catch((error) => {
  // A report shows the last lines, and a trace says the most in its first.
  console.error(String(error?.stack ?? error).split("\n", 2).join("\n"));
  process.exitCode = 1;
});
