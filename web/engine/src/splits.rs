//! Reading weights, and splitting them.

use exactwalk::{
    Answer,
    formats::{Export, WeightsFile, WeightsReader, write_labels},
    splits::{Amount, Border, Closest, Split, SplitQuery},
};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::host::{self, Failure, Result, limits, parsed, parts, undecided};

#[wasm_bindgen]
pub struct Weights {
    pub(crate) file: WeightsFile,
    pub(crate) places: u32,
}

#[wasm_bindgen]
impl Weights {
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: &[u8], settings: Vec<String>) -> Result<Weights> {
        let mut reader = WeightsReader::new();
        for (setting, text) in host::settings(&settings)? {
            reader = reader.set(setting, text)?;
        }
        let file = reader.read(bytes)?;
        Ok(Weights { places: file.decimals(), file })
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
        target: Option<String>,
        closest: bool,
        seconds: f64,
        bytes: f64,
    ) -> Result<String> {
        let query = self.query(target)?.limits(limits(seconds, bytes));
        let answer = if closest {
            match query.closest()? {
                Closest::Unproven(split, why) => self.split_json(&split, Some(undecided(&why))),
                proven => self.split_json(proven.split(), None),
            }
        } else {
            match query.exact()? {
                Answer::Found(split) => self.split_json(&split, None),
                Answer::Impossible(why) => {
                    json!({ "reason": why.word(), "message": why.in_decimals(self.places).to_string() })
                }
            }
        };
        Ok(answer.to_string())
    }

    pub fn measure(&self, target: Option<String>, border: &str) -> Result<String> {
        Ok(self.split_json(&self.measured(target, border)?, None).to_string())
    }

    pub fn export(&self, target: Option<String>, border: &str, format: &str) -> Result<Vec<u8>> {
        let (form, mut file) = (Export::for_path(format!("split.{format}"))?, Vec::new());
        self.file.export(&self.measured(target, border)?, form, &mut file)?;
        Ok(file)
    }
}

impl Weights {
    pub(crate) fn measured(&self, target: Option<String>, border: &str) -> Result<Split> {
        Ok(self.query(target)?.measure(&parsed("border", border)?)?)
    }

    fn query(&self, target: Option<String>) -> Result<SplitQuery<'_>> {
        let query = SplitQuery::new(self.file.weights());
        let sum = target.map(|text| self.file.parse_sum(&text)).transpose();
        let sum = sum.map_err(|error| Failure::about("target", &error.message()))?;
        Ok(sum.into_iter().fold(query, SplitQuery::target))
    }

    fn split_json(&self, split: &Split, stopped: Option<Value>) -> Value {
        json!({
            "border": split.border().to_string(),
            "northEast": self.amount(split.north_east()),
            "southWest": self.amount(split.south_west()),
            "gap": self.amount(split.gap()),
            "stopped": stopped,
        })
    }

    fn amount(&self, units: u64) -> String {
        Amount::new(units, self.places).to_string()
    }
}

#[wasm_bindgen]
pub fn labels(border: &str) -> Result<Vec<u8>> {
    let border: &Border = &parsed("border", border)?;
    let row = |row| (0..border.cols()).map(move |col| border.is_north_east(row, col).into());
    Ok((0..border.rows()).flat_map(row).collect())
}

#[wasm_bindgen]
pub fn labels_csv(border: &str) -> Result<Vec<u8>> {
    let mut csv = Vec::new();
    write_labels(&parsed("border", border)?, &mut csv)?;
    Ok(csv)
}
