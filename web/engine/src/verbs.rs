//! The questions that a query answers.

use exactwalk::{Answer, Count, Error, NoWalk, Verdict, Walk};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::{
    host::{Result, parsed, undecided},
    query::Query,
    walk::walk_json,
};

/// Answers that are made one at a time.
#[wasm_bindgen]
pub struct Stream(Box<dyn Iterator<Item = std::result::Result<Value, Error>>>);

#[wasm_bindgen]
impl Stream {
    pub fn pull(&mut self) -> Result<Option<String>> {
        Ok(self.0.next().transpose()?.map(|item| item.to_string()))
    }
}

#[wasm_bindgen]
impl Query {
    pub fn walk(&self, seed: Option<u64>) -> Result<String> {
        let answer = seed.map_or_else(|| self.0.walk(), |seed| self.0.varied_walk(seed))?;
        Ok(answer_json(answer.map(|walk| walk_json(&self.0, walk))))
    }

    pub fn longest(&self) -> Result<String> {
        Ok(answer_json(self.0.longest()?.map(|longest| {
            let (bound, stopped) = (longest.bound().to_string(), longest.stopped().map(undecided));
            json!({ "bound": bound, "stopped": stopped, "walk": walk_json(&self.0, longest.into_walk()) })
        })))
    }

    /// The walk's first mistake, if it has one.
    pub fn check(&self, walk: &str) -> Result<Option<String>> {
        let Verdict::Wrong(mistake) = self.0.check(&parsed("walk", walk)?)? else {
            return Ok(None);
        };
        let (step, cell) = (mistake.step().to_string(), mistake.cell().to_string());
        let (reason, message) = (mistake.breach().word(), mistake.to_string());
        Ok(Some(
            json!({ "step": step, "cell": cell, "reason": reason, "message": message }).to_string(),
        ))
    }

    pub fn count(&self, modulus: Option<u64>) -> Result<String> {
        Ok(hex(&match modulus {
            Some(modulus) => self.0.count_mod(modulus)?.into(),
            None => self.0.count()?,
        }))
    }

    pub fn count_up_to(&self, limit: u64) -> Result<u64> {
        Ok(self.0.count_up_to(limit)?.count())
    }

    pub fn count_by_steps(&self, modulus: Option<u64>) -> Result<Stream> {
        let rows = self.0.count_by_steps(modulus)?;
        Ok(self.stream(rows, |_, row| json!([row.steps().to_string(), hex(row.count())])))
    }

    pub fn count_by_cell(&self, modulus: Option<u64>) -> Result<Stream> {
        let rows = self.0.count_by_cell(modulus)?.into_iter().map(Ok);
        Ok(self.stream(rows, |_, row| json!([row.cell().to_string(), hex(row.count())])))
    }

    pub fn list(&self, skip: &str) -> Result<Stream> {
        Ok(self.stream(self.0.list_from(&parsed("skip", skip)?)?, walk_json))
    }

    pub fn number_of(&self, walk: &str) -> Result<Option<String>> {
        Ok(self.0.number_of(&parsed("walk", walk)?)?.as_ref().map(hex))
    }

    pub fn sample(&self, seed: u64) -> Result<Stream> {
        Ok(self.stream(self.0.sample(seed)?, walk_json))
    }

    pub fn varied_walks(&self, seed: u64) -> Result<Stream> {
        Ok(self.stream(self.0.varied_walks(seed)?.found().into_iter().flatten(), walk_json))
    }

    pub fn reach(&self) -> Result<Stream> {
        Ok(self.stream(self.0.reach()?, |query, landing| {
            json!([landing.cell().to_string(), walk_json(query, landing.into_walk())])
        }))
    }

    pub fn places(&self, walk: &str) -> Result<Vec<u32>> {
        Ok(self.0.places(&parsed::<Walk>("walk", walk)?)?.concat())
    }
}

impl Query {
    fn stream<T: 'static>(
        &self,
        items: impl Iterator<Item = std::result::Result<T, Error>> + 'static,
        json: fn(&exactwalk::Query, T) -> Value,
    ) -> Stream {
        let query = self.0.clone();
        Stream(Box::new(items.map(move |item| Ok(json(&query, item?)))))
    }
}

fn answer_json(answer: Answer<Value, NoWalk>) -> String {
    let why = match answer {
        Answer::Found(value) => return value.to_string(),
        Answer::Impossible(why) => why,
    };
    let working = match &why {
        NoWalk::Parity { working, .. }
        | NoWalk::NoSuchLength { working, .. }
        | NoWalk::NoLengthInRange { working, .. } => working.iter().map(u64::to_string).collect(),
        _ => Vec::new(),
    };
    json!({ "reason": why.word(), "message": why.to_string(), "working": working }).to_string()
}

/// Text that `BigInt` reads in linear time.
fn hex(count: &Count) -> String {
    let digits = count.to_le_bytes().into_iter().rev().flat_map(|byte| [byte >> 4, byte & 15]);
    "0x0"
        .chars()
        .chain(digits.map(|digit| char::from(b"0123456789abcdef"[usize::from(digit)])))
        .collect()
}
