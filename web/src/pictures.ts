import * as engine from "#engine/extras";
import type { Problem } from "./contests.js";
import { BadInput } from "./host.js";
import { lend } from "./maps.js";
import type { Query } from "./query.js";

import { Parts, Split } from "./splits.js";
import type { Cell } from "./values.js";
import { type Walk, walkText } from "./walk.js";
import { lent, type Weights } from "./weights.js";

/** The picture that the command line draws. Its colours suit colour-blind readers. */
export class Picture {
  readonly #draw: (form: engine.Form) => Uint8Array;

  private constructor(draw: (form: engine.Form) => Uint8Array) {
    this.#draw = draw;
  }

  /** The query's board and marks. */
  static ofBoard(query: Query): Picture {
    return new Picture((form) => lend(query.question, (lentQuery) => engine.draw_board(form, lentQuery)));
  }

  /** A walk on the query's board. If it is wrong, it is drawn as far as its first bad step. */
  static ofWalk(query: Query, walk: Walk | string): Picture {
    return Picture.ofWalks(query, [walk]);
  }

  /** A sheet of up to 1,000 walks, in rows and numbered from 1. */
  static ofWalks(query: Query, walks: readonly (Walk | string)[]): Picture {
    return new Picture((form) =>
      lend(query.question, (lentQuery) => engine.draw_walks(form, lentQuery, walks.map(walkText))),
    );
  }

  /** The query's board with these cells shaded. */
  static ofLandings(query: Query, cells: readonly Cell[]): Picture {
    const flat = new Float64Array(cells.flat());
    return new Picture((form) =>
      lend(query.landingQuestion, (lentQuery) => engine.draw_landings(form, lentQuery, flat)),
    );
  }

  /** A heat map of `query.countByCell()`, which it counts each time that it is drawn. */
  static ofCounts(query: Query): Picture {
    return new Picture((form) => lend(query.landingQuestion, (lentQuery) => engine.draw_counts(form, lentQuery)));
  }

  /** A heat map. A split or parts add their borders, and a colour and a sum for each side or part. */
  static ofWeights(subject: Weights | Split | Parts): Picture {
    const isAnswer = subject instanceof Split || subject instanceof Parts;
    const { weights, question, text } = isAnswer ? subject : { weights: subject, question: [], text: undefined };
    return new Picture((form) => engine.draw_weights(form, lent(weights), question, text));
  }

  /** Case `index`, from 0, with the right answer; or with a solution's `output`, as far as it is right. */
  static ofCase(problem: Problem, input: string, index: number = 0, output?: string): Picture {
    return new Picture((form) => {
      const file = index === index >>> 0 && engine.draw_case(form, problem, input, index, output);
      if (file) return file;
      throw new BadInput([`the input has no case ${index}, counting from 0`], "index");
    });
  }

  /** One sentence, for a caption or alternative text. */
  title(): string {
    return new TextDecoder().decode(this.#draw(engine.Form.Title));
  }

  svg(): string {
    return new TextDecoder().decode(this.#draw(engine.Form.Svg));
  }

  png(): Uint8Array {
    return this.#draw(engine.Form.Png);
  }
}
