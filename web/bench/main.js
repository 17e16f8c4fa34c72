// Measures the built page and package, and prints a table.
//
// `npm run bench` runs it all, and with `-- WORD` the groups whose name holds WORD: load, native, track or city.

import { city, load, track } from "./page.js";
import { native } from "./speed.js";

const rows = [];

/** @type {(label: string, value: number, unit: string) => void} */
function report(label, value, unit) {
  rows.push(`| ${label} | ${value.toFixed(2)}${unit} |`);
}

for (const [name, group] of Object.entries({ load, native, track, city })) {
  if (name.includes(process.argv[2] ?? "")) await group(report);
}
console.log(["| Benchmark | Result |", "| --- | --- |", ...rows].join("\n"));
