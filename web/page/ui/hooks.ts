import { signal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";

const darkness = matchMedia("(prefers-color-scheme: dark)");
export const isDark = signal(darkness.matches);
darkness.addEventListener("change", ({ matches }) => (isDark.value = matches));

export function useWindowEvent<K extends keyof WindowEventMap>(
  name: K,
  listener: (event: WindowEventMap[K]) => void,
): void {
  const latest = useRef(listener);
  latest.current = listener;
  useEffect(() => {
    const call = (event: WindowEventMap[K]): void => latest.current(event);
    addEventListener(name, call);
    return () => removeEventListener(name, call);
  }, [name]);
}

export function shortcutOf({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): "undo" | "redo" | undefined {
  if (!(ctrlKey || metaKey) || altKey || !/^[yz]$/i.test(key)) return undefined;
  return /y/i.test(key) || shiftKey ? "redo" : "undo";
}
