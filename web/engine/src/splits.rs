//! Reading weights, and splitting them.

use exactwalk::{
    Answer, SplitRequest,
    formats::{Export, WeightsFile, WeightsReader},
    splits::{Amount, Closest, Parts, Split},
};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::host::{self, Result, limits, parsed, parts, undecided};

#[wasm_bindgen]
pub struct Weights {
    pub(crate) file: WeightsFile,
}

#[wasm_bindgen]
impl Weights {
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: &[u8], settings: Vec<String>) -> Result<Weights> {
        let mut reader = WeightsReader::new();
        for (setting, text) in host::settings(&settings)? {
            reader = reader.set(setting, text)?;
        }
        Ok(Weights { file: reader.read(bytes)? })
    }

    pub fn summary(&self) -> String {
        let weights = self.file.weights();
        let mut notes = Vec::from_iter(self.file.messages().iter().map(parts));
        let total = self.amount(weights.total());
        notes.extend(self.file.rounding_note().as_ref().map(parts));
        json!({ "rows": weights.rows(), "cols": weights.cols(), "total": total, "notes": notes })
            .to_string()
    }

    pub fn split(
        &self,
        question: Vec<String>,
        closest: bool,
        seconds: f64,
        bytes: f64,
    ) -> Result<String> {
        let SplitRequest { query, parts, .. } = self.request(&question)?;
        let query = query.limits(limits(seconds, bytes));
        let answer = match (parts, closest) {
            (None, false) => query.exact()?.map(|split| self.of_border(&split)),
            (None, true) => Answer::Found(self.of_best(query.closest()?, Self::of_border)),
            (Some(count), false) => query.parts(count)?.map(|parts| self.of_parts(&parts)),
            (Some(count), true) => {
                Answer::Found(self.of_best(query.closest_parts(count)?, Self::of_parts))
            }
        };
        Ok(match answer {
            Answer::Found(json) => json.to_string(),
            Answer::Impossible(why) => {
                json!({ "reason": why.word(), "message": why.in_decimals(self.file.decimals()) })
                    .to_string()
            }
        })
    }

    pub fn measure(&self, question: Vec<String>, border: &str) -> Result<String> {
        let split = self.request(&question)?.query.measure(&parsed("border", border)?)?;
        Ok(self.of_border(&split).to_string())
    }

    /// `answer` is a border, or the CSV of parts.
    pub fn labels(&self, question: Vec<String>, answer: &str) -> Result<Vec<u16>> {
        Ok(self.restore(&question, answer)?.labels().collect())
    }

    pub fn export(&self, question: Vec<String>, answer: &str, format: &str) -> Result<Vec<u8>> {
        let (parts, mut file) = (self.restore(&question, answer)?, Vec::new());
        match format {
            "csv" => file.extend(format!("{parts}\n").bytes()),
            _ => {
                self.file.export(parts, Export::for_path(format!("split.{format}"))?, &mut file)?
            }
        }
        Ok(file)
    }
}

impl Weights {
    pub(crate) fn restore(&self, question: &[String], answer: &str) -> Result<Parts> {
        Ok(self.request(question)?.restore(answer)?)
    }

    fn request(&self, question: &[String]) -> Result<SplitRequest<'_>> {
        Ok(self.file.request(&host::settings(question)?)?)
    }

    fn of_border(&self, split: &Split) -> Value {
        json!({
            "border": split.border().to_string(),
            "sides": split.border().direction().sides(),
            "sums": split.sums().map(|sum| self.amount(sum)),
            "gap": self.amount(split.gap()),
        })
    }

    fn of_parts(&self, parts: &Parts) -> Value {
        let sums = Vec::from_iter(parts.sums().iter().map(|&sum| self.amount(sum)));
        json!({ "grid": parts.to_string(), "sums": sums, "gap": self.amount(parts.gap()) })
    }

    fn of_best<T>(&self, closest: Closest<T>, to_json: fn(&Self, &T) -> Value) -> Value {
        let mut json = to_json(self, closest.split());
        if let Closest::Unproven(_, why) = &closest {
            json["stopped"] = undecided(why);
        }
        json
    }

    fn amount(&self, units: u64) -> String {
        Amount::new(units, self.file.decimals()).to_string()
    }
}
