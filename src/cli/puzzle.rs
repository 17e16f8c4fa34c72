//! The command `puzzle`.

use std::{
    hash::{BuildHasher, RandomState},
    path::PathBuf,
    time::Instant,
};

use clap::{ArgGroup, Args};
use exactwalk::{
    Answer, Board,
    pictures::Sheet,
    puzzles::{Kind, Level, Maker},
};

use crate::cli::{
    exit::{Exit, Failure, Outcome, note},
    files::{self, MapArgs},
    limits::{Bar, LimitArgs},
    numbers,
    picture::Target,
    printer::{Printer, Record, Status},
};

#[derive(Args)]
#[command(group(ArgGroup::new("board").required(true)))]
pub struct PuzzleArgs {
    /// numbrix, hidato or zip
    kind: Kind,

    /// An open box
    #[arg(long, value_name = "ROWSxCOLS", value_parser = numbers::open_box, group = "board")]
    size: Option<Board>,

    /// A map, whose open cells are the board; - for standard input
    #[arg(long, value_name = "FILE", group = "board")]
    map: Option<PathBuf>,

    /// easy needs only deductions, medium also trials of one move, and hard has no clue to spare
    #[arg(long, default_value_t)]
    level: Level,

    /// Repeat a run [default: a new seed, shown on standard error]
    #[arg(long, value_name = "S", value_parser = numbers::whole)]
    seed: Option<u64>,

    /// Make N puzzles: those of seeds S, S+1 and so on
    #[arg(short = 'n', value_name = "N", default_value = "1", value_parser = numbers::whole)]
    puzzles: u64,

    /// Write a sheet of the puzzles to FILE, whose name ends in .svg or .png
    #[arg(long, value_name = "FILE", value_parser = Target::parser())]
    draw: Option<Target>,

    /// Write a sheet of their solutions to FILE
    #[arg(long, value_name = "FILE", value_parser = Target::parser())]
    draw_solution: Option<Target>,

    /// Print one JSON object for each puzzle
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    reading: MapArgs,

    #[command(flatten)]
    limits: LimitArgs,
}

impl PuzzleArgs {
    pub fn run(&self) -> Outcome {
        if self.draw.is_some() && self.draw == self.draw_solution {
            let why = "--draw and --draw-solution name the same file; give each its own";
            return Err(Failure::BadInput(why.to_owned()));
        }
        let maker = match &self.map {
            Some(path) => {
                let read = self.reading.reader(path)?.read(files::open(path)?);
                Maker::new(self.kind, &files::board(path, read)?)
            }
            None => Maker::new(self.kind, self.size.as_ref().unwrap_or(&Board::plane())),
        };
        Printer::run(self.json, |printer| self.print(maker.level(self.level), printer))
    }

    fn print(&self, maker: Maker, printer: &mut Printer) -> Outcome {
        let (bar, started) = (Bar::new(), Instant::now());
        let limits = self.limits.limits(&bar, self.limits.deadline());
        let (maker, mut drawn) = (maker.limits(limits.clone()), Vec::new());
        // Nine digits are few enough to type.
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
        for nth in 0..self.puzzles {
            limits.check_time(started.elapsed())?;
            let answer = maker.make(seed.wrapping_add(nth));
            bar.clear();
            let answer =
                answer.or_else(|error| limits.check_time(started.elapsed()).and(Err(error)))?;
            let puzzle = match answer {
                Answer::Found(puzzle) => puzzle,
                Answer::Impossible(why) => return printer.impossible(why.word(), why),
            };
            if nth > 0 {
                printer.empty_line()?;
            } else if self.seed.is_none() {
                note(format_args!("--seed {seed} repeats this run"));
            }
            printer.line(&puzzle, || {
                let texts =
                    Record::new(Status::Found).with("puzzle", &puzzle).with("grid", puzzle.grid());
                texts.with("clues", puzzle.clues().len()).with("trials", puzzle.trials())
            })?;
            drawn.extend((self.draw.is_some() || self.draw_solution.is_some()).then_some(puzzle));
        }
        let sheets = [Sheet::of_puzzles(&drawn), Sheet::of_solutions(&drawn)];
        for (target, sheet) in [&self.draw, &self.draw_solution].into_iter().zip(sheets) {
            target.iter().try_for_each(|it| it.write(|| sheet.to_svg(), || sheet.to_png()))?;
        }
        Ok(Exit::ANSWER)
    }
}
