import { Link, Redo2, Undo2, X } from "lucide-preact";
import type { VNode } from "preact";
import { ContestsPart } from "./contests/ContestsPart.tsx";
import logo from "./logo.svg";
import { SplitsPart } from "./splits/SplitsPart.tsx";
import { saveAddress } from "./state/address.ts";
import type { Part } from "./state/link.ts";
import { dismiss, notice } from "./state/notice.ts";
import { canRedo, canUndo, endGroup, part, redo, show, undo } from "./state/store.ts";
import { IconButton, Segments } from "./ui/fields.tsx";
import { copy } from "./ui/files.ts";
import { shortcutOf, useWindowEvent } from "./ui/hooks.ts";
import { WalksPart } from "./walks/WalksPart.tsx";

const PARTS: Record<Part, string> = { walks: "Walks", splits: "Splits", contests: "Contests" };
const VIEWS = { walks: WalksPart, splits: SplitsPart, contests: ContestsPart };

function onShortcut(event: KeyboardEvent): void {
  const shortcut = shortcutOf(event);
  // A dialog hides what would change.
  if (!shortcut || document.querySelector("dialog")) return;
  event.preventDefault();
  ({ undo, redo })[shortcut]();
}

async function copyLink(): Promise<void> {
  if (await saveAddress()) await copy(location.href, "Link copied. It holds everything on this page.");
}

export function App(): VNode {
  useWindowEvent("keydown", onShortcut);
  useWindowEvent("focusout", endGroup);
  const View = VIEWS[part.value];
  return (
    <>
      <header>
        <h1>
          <img src={logo} alt="" width="28" height="28" />
          exactwalk
        </h1>
        <nav>
          <Segments label="Part" options={PARTS} value={part.value} onPick={show} />
        </nav>
        <div class="row">
          <IconButton icon={Undo2} label="Undo" disabled={!canUndo.value} onClick={undo} />
          <IconButton icon={Redo2} label="Redo" disabled={!canRedo.value} onClick={redo} />
          <button type="button" onClick={copyLink}>
            <Link /> Copy link
          </button>
        </div>
      </header>
      <View />
      <div role="alert">
        {notice.value && (
          <p class="notice">
            {notice.value}
            <IconButton icon={X} label="Dismiss" onClick={dismiss} />
          </p>
        )}
      </div>
    </>
  );
}
