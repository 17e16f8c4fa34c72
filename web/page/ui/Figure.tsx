import type { VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import type { Drawing } from "../work/drawing.ts";

/** One of the library's pictures. As an image it can run nothing, whatever text it holds. */
function Picture({ svg, title }: Drawing): VNode {
  const url = useMemo(() => URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" })), [svg]);
  useEffect(() => () => URL.revokeObjectURL(url), [url]);
  return <img key={url} src={url} alt={title} />;
}

/** Pictures side by side, or some words while there are none. */
export function Figure({ drawings, empty }: { drawings: Drawing[]; empty: string }): VNode {
  return (
    <div class="stage figure">
      {drawings.map((drawing) => (
        <Picture key={drawing.title} {...drawing} />
      ))}
      {drawings.length === 0 && <p class="hint">{empty}</p>}
    </div>
  );
}
