import type { VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import type { Drawing } from "../work/extra-jobs.ts";

/** One of the library's pictures. As an image it can run nothing, whatever text it holds. */
export function Figure({ drawing, empty }: { drawing: Drawing | undefined; empty: string }): VNode {
  const svg = drawing?.svg;
  const url = useMemo(() => svg && URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" })), [svg]);
  useEffect(() => () => URL.revokeObjectURL(url ?? ""), [url]);
  return (
    <div class="stage figure">
      {drawing ? <img key={url} src={url} alt={drawing.title} /> : <p class="hint">{empty}</p>}
    </div>
  );
}
