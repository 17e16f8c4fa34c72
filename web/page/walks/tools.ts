// The editor's tools, and the questions that each serves.

import {
  ArrowBigRight,
  BrickWall,
  CirclePlay,
  Fence,
  Flag,
  Hand,
  Hash,
  type LucideIcon,
  MapPin,
  Mountain,
  Route,
} from "lucide-preact";
import type { Tool } from "./edits.ts";
import { hasGoal, hasMarks, type Walks } from "./question.ts";

interface About {
  label: string;
  icon: LucideIcon;
  help: string;
  applies?: (walks: Walks) => boolean;
}

export const TOOLS: Record<Tool, About> = {
  route: {
    label: "Route",
    icon: Route,
    help: "Tap a landing to see its route. Drag a mark to move it.",
    applies: ({ ask }) => ask === "reach",
  },
  wall: {
    label: "Wall",
    icon: BrickWall,
    help: "Drag to paint walls, or from a wall to erase. Drag a mark to move it.",
  },
  start: {
    label: "Start",
    icon: CirclePlay,
    help: "Tap to add or remove a start. Drag one to move it.",
    applies: hasMarks,
  },
  goal: { label: "Goal", icon: Flag, help: "Tap to add or remove a goal. Drag one to move it.", applies: hasGoal },
  via: {
    label: "Waypoint",
    icon: MapPin,
    help: "Tap to add or remove a waypoint. The walk passes them in order.",
    applies: hasMarks,
  },
  number: {
    label: "Number",
    icon: Hash,
    help: "Tap a cell, and type its number.",
    applies: (walks) => !hasMarks(walks),
  },
  fence: {
    label: "Fence",
    icon: Fence,
    help: "Drag along the lines between cells to put up or take down fences.",
    applies: ({ moves }) => moves === "four",
  },
  cost: {
    label: "Rough",
    icon: Mountain,
    help: "Tap a cell to make it cost 2, 3, 5 or again 1. Drag on to paint more like it.",
  },
  arrow: {
    label: "Arrow",
    icon: ArrowBigRight,
    help: "Tap a cell to give it an arrow, turn it or take it away. A walk leaves it only that way.",
    applies: ({ moves }) => moves === "four",
  },
  pan: { label: "Pan", icon: Hand, help: "Drag to pan. Scroll or pinch to zoom." },
};

export function toolsOf(walks: Walks): Partial<Record<Tool, string>> {
  const tools = Object.entries(TOOLS).filter(([, { applies }]) => applies?.(walks) ?? true);
  return Object.fromEntries(tools.map(([tool, { label }]) => [tool, label]));
}

/** The tool that is taken up when the kind of question changes. */
export function firstTool(walks: Walks): Tool {
  return walks.ask === "reach" ? "route" : hasMarks(walks) ? "wall" : "number";
}
