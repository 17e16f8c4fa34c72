//! Jumps and sets of moves as text.

use std::{fmt, str::FromStr};

use super::{order::Alphabet, parser::Parser};
use crate::{
    grid::{Jump, Moves},
    limits::{Error, Fault, Result},
    text::quoted,
};

const NAMED: [(&str, Moves); 9] = [
    ("four", Moves::FOUR),
    ("king", Moves::KING),
    ("octile", Moves::OCTILE),
    ("knight", Moves::KNIGHT),
    ("hex", Moves::HEX),
    ("hex-odd-r", Moves::HEX_ODD_R),
    ("hex-even-r", Moves::HEX_EVEN_R),
    ("hex-odd-q", Moves::HEX_ODD_Q),
    ("hex-even-q", Moves::HEX_EVEN_Q),
];

impl Alphabet {
    /// Adds the spelling of `jump` to `text`.
    #[inline(always)]
    pub(super) fn spell(self, jump: Jump, text: &mut String) {
        match jump.as_move() {
            Some(step) => text.push(self.letter(step).into()),
            None => self.spell_in_brackets(jump, text),
        }
    }

    fn spell_in_brackets(self, jump: Jump, text: &mut String) {
        text.push('[');
        for (step, times) in jump.parts().into_iter().filter(|&(_, times)| times > 0) {
            text.push(self.letter(step).into());
            if times > 1 {
                text.push_str(&times.to_string());
            }
        }
        text.push(']');
    }

    pub(super) fn spelling(self, jumps: &[Jump]) -> String {
        let mut text = String::new();
        jumps.iter().for_each(|&jump| self.spell(jump, &mut text));
        text
    }
}

impl fmt::Display for Jump {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&Alphabet::ARROWS.spelling(&[*self]))
    }
}

impl FromStr for Jump {
    type Err = Error;

    fn from_str(text: &str) -> Result<Jump> {
        let mut parser = Parser::new(text);
        match parser.jump(false) {
            Ok(jump) if parser.is_done() => Ok(jump),
            Err(error) if text.trim_start().starts_with('[') => Err(error),
            _ => Err(Fault::Malformed.error(format!(
                "{} is not one move; a move is a letter from UDLR or NSWE, or in brackets its rows and then its columns, as in [DR] or [U2L]",
                quoted(text)
            ))),
        }
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match NAMED.into_iter().find(|(_, moves)| moves == self) {
            Some((name, _)) => out.write_str(name),
            None => {
                out.write_str(&Vec::from_iter(self.jumps(0).iter().map(Jump::to_string)).join(","))
            }
        }
    }
}

impl FromStr for Moves {
    type Err = Error;

    fn from_str(text: &str) -> Result<Moves> {
        let text = text.trim();
        if let Some((_, moves)) =
            NAMED.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(text))
        {
            return Ok(moves);
        }
        if text.len() != 1 && !text.contains([',', '[']) {
            let names = NAMED.map(|(name, _)| name).join(", ");
            return Err(Fault::Malformed
                .error(format!("the moves are one of {names}, or a list such as D,R,[DR]")));
        }
        Moves::from_jumps(text.split(',').map(str::parse).collect::<Result<Vec<Jump>>>()?)
    }
}
