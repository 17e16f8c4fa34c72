import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { answering, type Lane } from "./lane.ts";
import type { Input, JobName, Outcome, Output } from "./protocol.ts";

export interface Work<T> {
  outcome: Outcome<T>;
  cancel(): void;
  retry(): void;
}

const WORKING = { status: "working", fraction: undefined } as const;

/** The outcome of a job for this very input. Until it comes the job is "working", so an older answer is never given. */
export function useJob<J extends JobName>(job: J, input: Input<J>, lane: Lane = answering): Work<Output<J>> {
  const [tries, setTries] = useState(0);
  const ticket = useMemo(() => ({ input, tries }), [input, tries]);
  const [latest, setLatest] = useState<{ ticket: object; outcome: Outcome<Output<J>> }>();
  const stop = useRef(() => {});
  useLayoutEffect(() => {
    stop.current = lane.run(job, ticket.input, (outcome) => setLatest({ ticket, outcome }));
    return stop.current;
  }, [job, ticket, lane]);
  return {
    outcome: latest?.ticket === ticket ? latest.outcome : WORKING,
    cancel: () => {
      stop.current();
      setLatest({ ticket, outcome: { status: "cancelled" } });
    },
    retry: () => setTries(tries + 1),
  };
}
