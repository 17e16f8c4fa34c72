// The board, with its tools.

import { useSignal } from "@preact/signals";
import { BrickWall, CirclePlay, Fence, Flag, Hand, Hash, MapPin, Maximize, ZoomIn, ZoomOut } from "lucide-preact";
import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Cell, Walks } from "../state/schema.ts";
import { IconButton, Segments } from "../ui/fields.tsx";
import { isDark } from "../ui/hooks.ts";
import { draw, type Scene } from "./draw.ts";
import { bitsAt, described, fenceOf, isSame, numberAt, numbered, painted, type Tool } from "./edits.ts";
import { cellAt, fitted, geometryOf, onCanvas, type Point, type View, zoomed } from "./geometry.ts";
import { DARK, LIGHT } from "./palette.ts";
import { change, type Stroke, strokeFrom } from "./strokes.ts";
import { usePointers } from "./use-pointers.ts";

const ICONS = { wall: BrickWall, fence: Fence, start: CirclePlay, goal: Flag, via: MapPin, number: Hash, pan: Hand };
const ARROWS: Partial<Record<string, Cell>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};
const ZOOM = 1.4;
const LINE_PIXELS = 44;

const HELP: Record<Tool, string> = {
  wall: "Drag to paint walls, or from a wall to erase. Drag a mark to move it.",
  fence: "Drag along the lines between cells to put up or take down thin walls.",
  start: "Tap to add or remove a start. Drag one to move it.",
  goal: "Tap to add or remove a goal. Drag one to move it.",
  via: "Tap to add or remove a waypoint. The walk passes them in order.",
  number: "Tap a cell, and type its number.",
  pan: "Drag to pan. Scroll or pinch to zoom.",
};
const KEYS = "Arrows move, Space uses the tool, Shift with an arrow drags it, and + − 0 zoom.";

function toolsOf({ clues, moves }: Walks): Partial<Record<Tool, string>> {
  const marks = clues === "none" ? { start: "Start", goal: "Goal", via: "Waypoint" } : { number: "Number" };
  return { wall: "Wall", ...marks, ...(moves === "four" && { fence: "Fence" }), pan: "Pan" };
}

export function Editor(scene: Omit<Scene, "cursor">): VNode {
  const { walks } = scene;
  const { rows, cols, moves } = walks;
  const shown = scene.isStale ? undefined : scene.walk;
  const canvas = useRef<HTMLCanvasElement>(null);
  const geometry = useMemo(() => geometryOf({ rows, cols, moves }), [rows, cols, moves]);
  const [size, setSize] = useState<Point>([0, 0]);
  const view = useSignal<View>({ x: 0, y: 0, scale: 1 });
  const [pointed, setPointed] = useState<Cell>();
  const [isTyping, setTyping] = useState(false);
  const [usesKeys, setUsesKeys] = useState(false);
  const [wanted, setTool] = useState<Tool>("wall");
  const isPuzzle = walks.clues !== "none";
  useLayoutEffect(() => setTool(isPuzzle ? "number" : "wall"), [isPuzzle]);
  const tools = toolsOf(walks);
  const tool = wanted in tools ? wanted : "wall";
  const cursor = pointed && pointed[0] < rows && pointed[1] < cols ? pointed : undefined;

  useLayoutEffect(() => {
    const observer = new ResizeObserver(
      ([entry]) => entry && setSize([entry.contentRect.width, entry.contentRect.height]),
    );
    if (canvas.current) observer.observe(canvas.current);
    return () => observer.disconnect();
  }, []);
  const lastFit = useRef({ view: view.value, height: 0 });
  const fit = (): void => {
    view.value = fitted(geometry, size);
    lastFit.current = { view: view.value, height: size[1] };
  };
  useLayoutEffect(fit, [geometry.width, geometry.height, size[0]]);
  useLayoutEffect(() => {
    // The board must not slip from under a brush when the answer takes another line, or leave a view that was chosen.
    if (view.peek() === lastFit.current.view && Math.abs(size[1] - lastFit.current.height) > LINE_PIXELS) fit();
  }, [size[1]]);
  const zoom = (factor: number): void => {
    view.value = zoomed(view.value, factor, [size[0] / 2, size[1] / 2]);
  };

  const [shownView, palette] = [view.value, isDark.value ? DARK : LIGHT];
  useLayoutEffect(() => {
    const frame = requestAnimationFrame(() => {
      const context = canvas.current?.getContext("2d");
      if (!context) return;
      const ratio = devicePixelRatio;
      const [width, height] = [Math.round(size[0] * ratio), Math.round(size[1] * ratio)];
      if (context.canvas.width !== width || context.canvas.height !== height)
        Object.assign(context.canvas, { width, height });
      context.reset();
      context.setTransform(
        shownView.scale * ratio,
        0,
        0,
        shownView.scale * ratio,
        shownView.x * ratio,
        shownView.y * ratio,
      );
      draw({ context, geometry, palette, view: shownView, size }, { ...scene, cursor });
    });
    return () => cancelAnimationFrame(frame);
  });

  const point = (cell: Cell | undefined): void => setPointed((old) => (old && cell && isSame(old, cell) ? old : cell));
  const begin = (at: Point): Stroke | undefined => strokeFrom(tool, geometry, at, shown);
  const pointers = usePointers({
    view,
    begin: (at) => {
      setUsesKeys(false);
      return begin(at);
    },
    hover: (at) => isTyping || point(at && cellAt(geometry, at)),
    tap: (at) => {
      const cell = cellAt(geometry, at);
      if (tool !== "number" || !cell) return;
      point(cell);
      setTyping(true);
    },
  });

  const keyStroke = useRef<Stroke | undefined>(undefined);
  const onArrow = (from: Cell, step: Cell, isDragging: boolean): void => {
    const fence = isDragging && tool === "fence" && fenceOf(walks, from, step);
    if (fence) {
      change(painted(walks, [fence.cell], fence.bit, (bitsAt(walks, fence.cell) & fence.bit) === 0));
      return;
    }
    const to: Cell = [
      Math.max(0, Math.min(rows - 1, from[0] + step[0])),
      Math.max(0, Math.min(cols - 1, from[1] + step[1])),
    ];
    keyStroke.current =
      isDragging && tool !== "fence" ? (keyStroke.current ?? begin(geometry.centre(...from))) : undefined;
    keyStroke.current?.move(geometry.centre(...to));
    point(to);
    const [x, y] = onCanvas(view.value, geometry.centre(...to));
    const into = (at: number, length: number): number => (at < 0 || at > length ? length / 2 - at : 0);
    view.value = { ...view.value, x: view.value.x + into(x, size[0]), y: view.value.y + into(y, size[1]) };
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [step, at] = [ARROWS[event.key], cursor ?? ([0, 0] as const)];
    const use = (): void => (tool === "number" ? setTyping(true) : begin(geometry.centre(...at))?.end());
    const keys: Partial<Record<string, () => void>> = {
      " ": use,
      Enter: use,
      "+": () => zoom(ZOOM),
      "=": () => zoom(ZOOM),
      "-": () => zoom(1 / ZOOM),
      0: fit,
    };
    const act = step ? () => onArrow(at, step, event.shiftKey) : keys[event.key];
    if (!act) return;
    event.preventDefault();
    setUsesKeys(true);
    point(at);
    act();
  };

  return (
    <div class="stage editor">
      <div class="toolbar">
        <Segments label="Tool" options={tools} icons={ICONS} value={tool} onPick={setTool} />
        <div class="row zoom">
          <IconButton icon={ZoomOut} label="Zoom out" onClick={() => zoom(1 / ZOOM)} />
          <IconButton icon={ZoomIn} label="Zoom in" onClick={() => zoom(ZOOM)} />
          <IconButton icon={Maximize} label="Fit the board" onClick={fit} />
        </div>
      </div>
      <div class="board">
        {/* biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: this role makes a screen reader pass on the arrow keys. */}
        <canvas
          ref={canvas}
          role="application"
          tabIndex={0}
          aria-label={`A board of ${rows} rows and ${cols} columns. ${KEYS}`}
          data-tool={tool}
          onKeyDown={onKeyDown}
          onKeyUp={({ key }) => {
            if (key === "Shift") keyStroke.current = undefined;
          }}
          onFocus={({ currentTarget }) => setUsesKeys(currentTarget.matches(":focus-visible"))}
          onBlur={() => setUsesKeys(false)}
          {...pointers}
        />
        {isTyping && cursor && (
          <NumberInput
            key={cursor.join()}
            walks={walks}
            cell={cursor}
            at={onCanvas(shownView, geometry.centre(...cursor))}
            onDone={(keepsFocus) => {
              setTyping(false);
              if (keepsFocus) canvas.current?.focus();
            }}
          />
        )}
      </div>
      <p class="row spread hint">
        <span>
          {!usesKeys
            ? HELP[tool]
            : tool === "fence"
              ? "Arrows move. Shift with an arrow puts up or takes down the fence on that side."
              : KEYS}
        </span>
        <span aria-live={usesKeys ? "polite" : "off"}>{cursor && described(walks, cursor, shown)}</span>
      </p>
    </div>
  );
}

function NumberInput({
  walks,
  cell,
  at,
  onDone,
}: {
  walks: Walks;
  cell: Cell;
  at: Point;
  onDone: (keepsFocus: boolean) => void;
}): VNode {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    input.current?.focus();
    input.current?.select();
  }, []);
  return (
    <input
      ref={input}
      class="clue"
      type="text"
      inputMode="numeric"
      maxLength={9}
      aria-label={`Number at row ${cell[0]}, column ${cell[1]}`}
      style={{ left: `${at[0]}px`, top: `${at[1]}px` }}
      value={numberAt(walks, cell) ?? ""}
      onInput={({ currentTarget }) =>
        change(numbered(walks, cell, Number(currentTarget.value.replace(/\D/g, ""))), "number")
      }
      onKeyDown={({ key }) => (key === "Enter" || key === "Escape") && onDone(true)}
      onBlur={() => onDone(false)}
    />
  );
}
