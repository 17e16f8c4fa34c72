//! Tiled's JSON form. Values stay text until they are needed, so a layer's tiles build no tree.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::{Chunk, DEEPEST_GROUP, Data, Layer, Map};
use crate::{
    formats::{lines::place_in, remarks::Flaw},
    limits::{Error, Result},
};

pub(super) fn parse(text: &str) -> Result<Map<'_>> {
    let root: &RawValue = serde_json::from_str(text).map_err(|error| {
        let message = error.to_string();
        let cause = message.split(" at line ").next().unwrap_or_default();
        Flaw::malformed(format!("this is not valid JSON ({cause})"))
            .at(error.line() as u64, error.column())
    })?;
    let root = Object::new(text, root)?;
    let mut map = Map {
        orientation: root.text("orientation")?,
        staggers_columns: root.text("staggeraxis")? == "x",
        staggers_odd: root.text("staggerindex")? != "even",
        layers: Vec::new(),
    };
    root.add_layers(&[], &mut map.layers)?;
    Ok(map)
}

struct Object<'a> {
    file: &'a str,
    /// The part of the file that it takes.
    place: &'a str,
    fields: BTreeMap<String, &'a RawValue>,
}

impl<'a> Object<'a> {
    fn new(file: &'a str, json: &'a RawValue) -> Result<Object<'a>> {
        let mut object = Object { file, place: json.get(), fields: BTreeMap::new() };
        object.fields = serde_json::from_str(json.get())
            .map_err(|_| object.fault("this should be an object"))?;
        Ok(object)
    }

    fn add_layers(&self, path: &[String], layers: &mut Vec<Layer<'a>>) -> Result<()> {
        for layer in self.objects("layers")? {
            let path = [path, &[layer.text("name")?]].concat();
            if path.len() > DEEPEST_GROUP {
                return Err(
                    layer.fault(&format!("groups may be nested {DEEPEST_GROUP} deep at most"))
                );
            } else if layer.text("type")? != "tilelayer" {
                layer.add_layers(&path, layers)?;
                continue;
            }
            let chunks = match layer.fields.contains_key("chunks") {
                true => {
                    layer.objects("chunks")?.iter().map(Object::chunk).collect::<Result<_>>()?
                }
                false => vec![Chunk { x: 0, y: 0, ..layer.chunk()? }],
            };
            layers.push(Layer { path, compression: layer.text("compression")?, chunks });
        }
        Ok(())
    }

    fn chunk(&self) -> Result<Chunk<'a>> {
        let data = self.get::<&RawValue>("data", "")?.get();
        let data = match data.strip_prefix('[').and_then(|list| list.strip_suffix(']')) {
            Some(list) => Data::List(list.into()),
            None => Data::Base64(self.text("data")?.into()),
        };
        Ok(Chunk {
            place: self.place,
            x: self.get("x", "0")?,
            y: self.get("y", "0")?,
            width: self.get("width", "")?,
            height: self.get("height", "")?,
            data,
        })
    }

    /// The value of `key`, which if it is left out is the JSON `usual`.
    fn get<T: Deserialize<'a>>(&self, key: &str, usual: &'static str) -> Result<T> {
        let json = self.fields.get(key).map_or(usual, |value| value.get());
        serde_json::from_str(json).map_err(|_| {
            self.fault(&format!("\"{key}\" is missing here, or is not as Tiled writes it"))
        })
    }

    fn text(&self, key: &str) -> Result<String> {
        self.get(key, "\"\"")
    }

    fn objects(&self, key: &str) -> Result<Vec<Object<'a>>> {
        self.get::<Vec<_>>(key, "[]")?
            .into_iter()
            .map(|json| Object::new(self.file, json))
            .collect()
    }

    fn fault(&self, message: &str) -> Error {
        place_in(self.file, self.place, 0, Flaw::malformed(message))
    }
}
