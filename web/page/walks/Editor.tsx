// The board, with its tools.

import { useSignal } from "@preact/signals";
import { Maximize, ZoomIn, ZoomOut } from "lucide-preact";
import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { abandon } from "../state/store.ts";
import type { Cell } from "../state/values.ts";
import { IconButton, Segments } from "../ui/fields.tsx";
import { isDark } from "../ui/hooks.ts";
import { draw, type Scene } from "./draw.ts";
import { bitsAt, described, fenceOf, isSame, numberAt, numbered, painted, placeOf } from "./edits.ts";
import { cellAt, fitted, geometryOf, onCanvas, type Point, type View, zoomed } from "./geometry.ts";
import { DARK, LIGHT } from "./palette.ts";
import type { Walks } from "./question.ts";
import { change, type Stroke, strokeFrom } from "./strokes.ts";
import { firstTool, TOOLS, toolsOf } from "./tools.ts";
import { usePointers } from "./use-pointers.ts";

const ARROWS: Partial<Record<string, Cell>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};
const ZOOM = 1.4;
const LINE_PIXELS = 44;

const KEYS = "Arrows move, Space uses the tool, Shift with an arrow drags it, and + − 0 zoom.";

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
  const [tools, first] = [toolsOf(walks), firstTool(walks)];
  const [wanted, setTool] = useState(first);
  useLayoutEffect(() => setTool(first), [first]);
  const tool = wanted in tools ? wanted : first;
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
  const tap = (cell: Cell | undefined): void => {
    if (!cell) return;
    point(cell);
    if (tool === "number") setTyping(true);
    const index = tool === "route" ? placeOf(scene.landings, cell) : -1;
    if (index >= 0) change({ index: `${index}` }, "index");
  };
  const begin = (at: Point): Stroke | undefined => strokeFrom(tool, geometry, at, shown, tap);
  const pointers = usePointers({
    view,
    begin: (at) => {
      setUsesKeys(false);
      return begin(at);
    },
    hover: (at) => isTyping || point(at && cellAt(geometry, at)),
    tap: (at) => tap(cellAt(geometry, at)),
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
    const use = (): void => {
      const stroke = begin(geometry.centre(...at));
      if (stroke) stroke.end();
      else tap(at);
    };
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
        <Segments label="Tool" options={tools} icons={TOOLS} value={tool} onPick={setTool} />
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
          <ClueInput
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
            ? TOOLS[tool].help
            : tool === "fence"
              ? "Arrows move. Shift with an arrow puts up or takes down the fence on that side."
              : KEYS}
        </span>
        <span aria-live={usesKeys ? "polite" : "off"}>{cursor && described(walks, cursor, shown)}</span>
      </p>
    </div>
  );
}

/** The answer follows each key, and Escape takes them all back. */
function ClueInput(props: { walks: Walks; cell: Cell; at: Point; onDone: (keepsFocus: boolean) => void }): VNode {
  const { walks, cell, at, onDone } = props;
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
        change(numbered(walks, cell, Number(currentTarget.value.replace(/\D/g, ""))), input)
      }
      onKeyDown={({ key }) => {
        if (key === "Escape") abandon(input);
        if (key === "Enter" || key === "Escape") onDone(true);
      }}
      onBlur={() => onDone(false)}
    />
  );
}
