// The canvas's colours. A walk's steps rise in lightness, and each mark has its own shape, so none rests on hue.

export type Rgb = readonly [number, number, number];

export interface Palette {
  floor: Rgb;
  wall: Rgb;
  line: string;
  ink: string;
  faint: string;
  start: string;
  goal: string;
  onMark: string;
  landing: string;
  cursor: string;
  blame: string;
  /** The numbers of rows and columns, and the page behind them. */
  ruler: string;
  paper: string;
  /** From a walk's start to its end. */
  walk: Rgb[];
}

export const LIGHT: Palette = {
  floor: [255, 255, 255],
  wall: [66, 72, 94],
  line: "#e4e3ec",
  ink: "#1d1f2c",
  faint: "#d5d4df",
  start: "#1a5fd0",
  goal: "#00795a",
  onMark: "#fff",
  landing: "#a9cdf7",
  cursor: "#1d1f2c",
  blame: "#b8232f",
  ruler: "#5c5f73",
  paper: "#f3f2f7",
  walk: [
    [79, 58, 214],
    [158, 52, 186],
    [222, 68, 122],
    [247, 140, 48],
  ],
};

export const DARK: Palette = {
  floor: [31, 33, 46],
  wall: [122, 129, 160],
  line: "#313447",
  ink: "#eeeef6",
  faint: "#44475c",
  start: "#7db4ff",
  goal: "#4fd8ab",
  onMark: "#12131c",
  landing: "#2b5a96",
  cursor: "#fff",
  blame: "#ff929a",
  ruler: "#a7aabf",
  paper: "#12131c",
  walk: [
    [124, 108, 255],
    [196, 96, 226],
    [250, 112, 148],
    [255, 184, 92],
  ],
};

export function css(colour: Rgb): string {
  return `rgb(${colour.join()})`;
}

export function walkColour({ walk }: Palette, share: number): string {
  const place = Math.min(share, 0.999) * (walk.length - 1);
  const [from = [], to = []] = walk.slice(Math.floor(place));
  return `rgb(${from.map((part, index) => Math.round(part + ((to[index] ?? 0) - part) * (place % 1))).join()})`;
}
