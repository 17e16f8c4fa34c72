// Calls a contestant's function: node driver.js SOURCE CALLEE RESULT NUMBERS...
const fs = require("fs");
const { inspect } = require("util");
const { compileFunction } = require("vm");

const [filename, callee, result, ...numbers] = process.argv.slice(2);
const body = `${fs.readFileSync(filename, "utf8")}\n;return ${callee}(${numbers});`;
try {
  const call = compileFunction(body, ["require", "module", "exports"], { filename });
  const exported = {};
  const answer = call(require, { exports: exported }, exported);
  if (typeof answer !== "string") {
    throw `${callee} must return a string, but returned ${inspect(answer).slice(0, 40)}`;
  }
  fs.writeFileSync(result, answer);
} catch (error) {
  // A report shows the last lines, and a trace says the most in its first.
  console.error(String(error?.stack ?? error).split("\n", 2).join("\n"));
  process.exitCode = 1;
}
