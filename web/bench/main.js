// Measures the built page and package against their targets, and prints a table.
//
// `npm run bench` runs it all, and with `-- WORD` the groups whose name holds WORD: load, native, track or city.

import { city, load, track } from "./page.js";
import { native } from "./speed.js";

const rows = [];

/** @type {(label: string, value: number, unit: string, most?: number) => void} */
function report(label, value, unit, most) {
  const target = most === undefined ? "" : `at most ${most}: ${value <= most ? "met" : "MISSED"}`;
  rows.push(`| ${label} | ${value.toFixed(2)}${unit} | ${target} |`);
}

for (const [name, group] of Object.entries({ load, native, track, city })) {
  if (name.includes(process.argv[2] ?? "")) await group(report);
}
console.log(["| Benchmark | Result | Target |", "| --- | --- | --- |", ...rows].join("\n"));
