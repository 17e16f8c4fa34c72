import { WEIGHTS_READING } from "../state/reading.ts";
import { unsetOf } from "../state/settings.ts";
import { SETTINGS, type Splits } from "./question.ts";

export const BLANK: Splits = {
  ...unsetOf(SETTINGS),
  text: "",
  file: null,
  reading: unsetOf(WEIGHTS_READING),
  suggested: [],
};

export const FIRST_SPLIT: Splits = {
  ...BLANK,
  text: `\
 2  3  5  6  4  2  1  1  2  3  2  1
 4  9 18 21 12  5  2  3  7 11  8  3
 6 19 47 58 27  9  4  6 17 31 19  6
 5 16 41 49 24 10  6  9 22 44 26  8
 3  7 15 19 13 12 14 12 14 20 13  5
 1  3  5  7 12 28 39 25 10  7  4  2
 1  1  2  4 11 35 62 33  9  3  2  1
 0  1  1  2  6 15 24 14  5  2  1  1
`,
};

export const EXAMPLES: Record<string, Splits> = {
  "Halve three towns": FIRST_SPLIT,
  "Four zones": { ...FIRST_SPLIT, parts: "4" },
  "A quarter to the west": { ...FIRST_SPLIT, direction: "north-south", target: "25%" },
  "A third of the harvest": {
    ...BLANK,
    text: "1.5,2.25,0.75,3\n2,4.5,1.25,0.5\n0.25,3.75,2.5,1.75\n",
    reading: { ...BLANK.reading, decimals: "2" },
    target: "8",
  },
  "No exact border": { ...BLANK, text: " 50 85  9 33\n301 46 40 19\n105 29 11 12\n 20 13 23 16\n" },
};
