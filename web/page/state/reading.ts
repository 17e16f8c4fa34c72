// The settings that say how a file is read.

import { check, choice, list, parsed, text, type Values, whole } from "./settings.ts";

const section = "more";

const TABLE_READING = {
  layer: text("of a Tiled map", { label: "Layer", section }),
  nodata: list('such as NA,-1,""', { label: "No data", section }),
  skipRows: whole("worked out", { label: "Skip rows", section }),
  skipCols: whole("worked out", { label: "Skip columns", section }),
  separator: text("worked out", { label: "Separator", section, rust: parsed }),
};

export const WEIGHTS_READING = { decimals: whole("whole numbers", { label: "Decimals" }), ...TABLE_READING };

const NUMBERS = { unknown: "Worked out", none: "Are tiles", steps: "Give the step", order: "Give the order" };

export const MAP_READING = {
  walls: text("such as #X or 7,10-20", { label: "Wall tiles", section }),
  floor: text("in place of the walls", { label: "Floor tiles", section }),
  startMark: text("S or A", { label: "Start mark", section }),
  goalMark: text("G, B or E", { label: "Goal mark", section }),
  ...TABLE_READING,
  moves: text("such as four or king", { label: "Moves", section }),
  clues: choice(NUMBERS, "unknown", { label: "Its numbers", section }),
  noMarks: check({ label: "Mark letters are plain ground", section }),
};

export type MapReading = Values<typeof MAP_READING>;
