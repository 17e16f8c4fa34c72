// Mouse, pen and touch on the canvas: one pointer uses the tool, and two pan and zoom.

import type { Signal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { onBoard, type Point, type View, zoomed } from "./geometry.ts";
import type { Stroke } from "./strokes.ts";

interface Hands {
  view: Signal<View>;
  /** With no stroke, the pointer pans. These points are in the board's units. */
  begin(point: Point): Stroke | undefined;
  hover(point: Point | undefined): void;
  tap(point: Point): void;
}

type Handlers = Record<
  "onPointerDown" | "onPointerMove" | "onPointerUp" | "onPointerCancel" | "onPointerLeave",
  (event: PointerEvent) => void
> & {
  onWheel(event: WheelEvent): void;
  onContextMenu(event: Event): void;
};

const TAP_PIXELS = 6;

function pointOf({ offsetX, offsetY }: MouseEvent): Point {
  return [offsetX, offsetY];
}

export function usePointers({ view, begin, hover, tap }: Hands): Handlers {
  const held = useRef({ points: new Map<number, Point>(), stroke: undefined as Stroke | undefined, travel: 0 }).current;
  const release = (event: PointerEvent): void => {
    if (!held.points.delete(event.pointerId)) return;
    if (event.type === "pointerup" && held.stroke) held.stroke.end();
    else if (event.type === "pointerup" && held.travel < TAP_PIXELS) tap(onBoard(view.value, pointOf(event)));
    held.stroke = undefined;
  };
  return {
    onPointerDown(event) {
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      held.points.set(event.pointerId, pointOf(event));
      held.stroke?.abandon();
      const isTool = held.points.size === 1 && event.button === 0;
      held.stroke = isTool ? begin(onBoard(view.value, pointOf(event))) : undefined;
      held.travel = isTool ? 0 : Infinity;
    },
    onPointerMove(event) {
      const [from, to] = [held.points.get(event.pointerId), pointOf(event)];
      if (event.pointerType !== "touch") hover(onBoard(view.value, to));
      if (!from) return;
      held.points.set(event.pointerId, to);
      held.travel += Math.hypot(to[0] - from[0], to[1] - from[1]);
      if (held.stroke) return held.stroke.move(onBoard(view.value, to));
      // The other finger stays where it is, and this one's move stretches the board about it.
      const [, other] = [...held.points].find(([id]) => id !== event.pointerId) ?? [];
      const span = (point: Point): number => (other ? Math.hypot(point[0] - other[0], point[1] - other[1]) || 1 : 1);
      const middle: Point = other ? [(from[0] + other[0]) / 2, (from[1] + other[1]) / 2] : from;
      const { x, y, scale } = zoomed(view.value, span(to) / span(from), middle);
      view.value = { scale, x: x + (to[0] - from[0]) / held.points.size, y: y + (to[1] - from[1]) / held.points.size };
    },
    onPointerUp: release,
    onPointerCancel: release,
    onPointerLeave: () => hover(undefined),
    onWheel(event) {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      view.value = zoomed(view.value, 2 ** (-pixels / (event.ctrlKey ? 100 : 400)), pointOf(event));
    },
    onContextMenu: (event) => event.preventDefault(),
  };
}
