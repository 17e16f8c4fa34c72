// The question, in plain words. The common settings come first.

import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { tell } from "../state/notice.ts";
import { isAlike, MOST_SIDE, type Places } from "../state/values.ts";
import { Form, setIn } from "../ui/Form.tsx";
import { Field, More, NumberInput, Section, Segments, SelectField, TextInput } from "../ui/fields.tsx";
import { Button, counted } from "../ui/Verdict.tsx";
import { type Changes, reframed } from "./edits.ts";
import { PUZZLE } from "./examples.ts";
import { isHex } from "./geometry.ts";
import { NewPuzzle } from "./NewPuzzle.tsx";
import { asked, HEX_MOVES, hasFences, RULES, SETTINGS, SIDES, SQUARE_MOVES, type Walks } from "./question.ts";
import { change } from "./strokes.ts";
import { has } from "./terrain.ts";

export function Settings({ walks }: { walks: Walks }): VNode {
  const { rows, cols, cells, moves, otherMoves, steps } = walks;
  const hasIdleFences = useMemo(() => moves !== "four" && hasFences(cells), [moves, cells]);
  const hasIdleArrows = useMemo(() => moves !== "four" && has(cells, "arrow"), [moves, cells]);
  const lengthAsked = asked(walks).steps.kind;
  const own = {
    steps: (usual: VNode) => [
      usual,
      lengthAsked !== steps.kind && (
        <p key="hint" class="hint">
          “Longest” {lengthAsked === "any" ? "sets this length aside" : "takes this length as the most"}.
        </p>
      ),
    ],
    rule: () => <RuleField walks={walks} />,
    start: () => <PlacesField walks={walks} name="start" />,
    goal: () => <PlacesField walks={walks} name="goal" />,
    moves: () => <MovesField moves={moves} />,
  };
  return (
    <>
      <Section title="The walk">
        <Form table={SETTINGS} values={walks} onChange={change} own={own} />
      </Section>
      <Section title="The board">
        <Field label="Cells">
          <Segments
            label="Cells"
            options={{ four: "Squares", "hex-odd-r": "Hexes" }}
            value={isHex(moves) ? "hex-odd-r" : "four"}
            onPick={(first) =>
              change({
                moves: otherMoves && isHex(otherMoves) === isHex(first) ? otherMoves : first,
                otherMoves: moves,
              })
            }
          />
        </Field>
        {hasIdleFences && <p class="hint">The fences are set aside: they go with “{SQUARE_MOVES.four}” only.</p>}
        {hasIdleArrows && <p class="hint">The arrows are set aside: they go with “{SQUARE_MOVES.four}” only.</p>}
        <Field label="Size">
          <NumberInput label="Rows" value={`${rows}`} onNumber={(next) => resize(walks, Number(next), cols)} />
          <span class="hint">×</span>
          <NumberInput label="Columns" value={`${cols}`} onNumber={(next) => resize(walks, rows, Number(next))} />
        </Field>
        <Field label="Walls">
          <Button text="Clear them all" onClick={() => change({ cells: new Uint8Array(rows * cols) })} />
        </Field>
        <NewPuzzle walks={walks} />
      </Section>
      <More title="More settings" set={setIn(SETTINGS, walks)}>
        <Form
          table={SETTINGS}
          values={walks}
          section="more"
          onChange={(changes, group) => changeMore(walks, changes, group)}
        />
      </More>
    </>
  );
}

function changeMore(walks: Walks, changes: Changes, group?: string): void {
  const isNewPuzzle = walks.clues === "none" && changes.clues !== undefined;
  change({ ...changes, ...(isNewPuzzle && { ...PUZZLE, steps: { ...walks.steps, kind: "all" } }) }, group);
  if (isNewPuzzle)
    tell(`A puzzle fills its board, so the length is now “Every cell” and the rule “${RULES[PUZZLE.rule]}”.`);
}

function resize(walks: Walks, rows: number, cols: number): void {
  const isTooLarge = Math.max(rows, cols) > MOST_SIDE;
  if (isTooLarge) tell(`The page edits boards of up to ${MOST_SIDE} cells a side.`);
  if (isTooLarge || (rows === walks.rows && cols === walks.cols)) return;
  const next = reframed(walks, rows, cols);
  change({ ...next, index: "0" });
  const [before, after] = [asked(walks), asked(next)];
  const marks = { start: "the start", goal: "the goal", via: "a waypoint" };
  const moved = Object.entries(marks).filter(([mark]) => !isAlike(before[mark as "via"], after[mark as "via"]));
  const lost = before.numbers.length - after.numbers.length;
  const effects = [
    moved.length > 0 && `moved ${new Intl.ListFormat("en").format(moved.map(([, words]) => words))} onto it`,
    lost > 0 && `dropped ${counted(lost, "clue")}`,
  ].filter(Boolean);
  if (effects.length > 0) tell(`Shrinking the board ${effects.join(", and ")}. Undo takes that back.`);
}

/** Other moves than the four have one way not to touch, which goes under the name of the stricter. */
function RuleField({ walks: { rule, moves } }: { walks: Walks }): VNode {
  const { "no-touching": _, ...cornerless } = RULES;
  return (
    <SelectField<Walks["rule"]>
      label={SETTINGS.rule.label}
      options={moves === "four" ? RULES : cornerless}
      value={moves !== "four" && rule === "no-touching" ? "no-touching-corners" : rule}
      onPick={(next) => change({ rule: next })}
    />
  );
}

function PlacesField({ walks, name }: { walks: Walks; name: "start" | "goal" }): VNode {
  const [places, { label, words }] = [walks[name], SETTINGS[name]];
  return (
    <SelectField<string>
      label={label}
      options={typeof places === "string" ? SIDES : { marks: words(places), ...SIDES }}
      value={typeof places === "string" ? places : "marks"}
      onPick={(side) => change({ [name]: side as Places })}
    />
  );
}

function MovesField({ moves }: { moves: string }): VNode {
  const isListed = !isHex(moves) && !Object.hasOwn(SQUARE_MOVES, moves);
  return (
    <>
      <SelectField<string>
        label={SETTINGS.moves.label}
        options={isHex(moves) ? HEX_MOVES : { ...SQUARE_MOVES, list: "My own list" }}
        value={isListed ? "list" : moves}
        onPick={(next) => change({ moves: next === "list" ? "D,R,[DR]" : next })}
      />
      {isListed && (
        <Field label="List">
          <TextInput
            label="List"
            value={moves}
            placeholder="D,R,[DR]"
            onText={(text) => change({ moves: text }, "moves")}
          />
        </Field>
      )}
    </>
  );
}
