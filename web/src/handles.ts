// The engine's memory. JavaScript owns all data and lends it for each call, so callers free nothing.

interface Handle {
  free(): void;
}

export function using<H extends Handle, T>(handle: H, work: (handle: H) => T): T {
  try {
    return work(handle);
  } finally {
    handle.free();
  }
}

/** Keeps the engine's copy of the latest key, so that many calls on one board or grid build it once. */
export function latest<K, H extends Handle>(build: (key: K) => H): (key: K) => H {
  let kept: { key: K; handle: H } | undefined;
  return (key) => {
    if (kept?.key !== key) {
      kept?.handle.free();
      kept = undefined;
      kept = { key, handle: build(key) };
    }
    return kept.handle;
  };
}
