//! What Tiled's two forms of file have in common: a tree of elements with named fields.

use std::{borrow::Cow, collections::BTreeMap, str::FromStr};

use roxmltree::{Document, Node, ParsingOptions};
use serde_json::value::RawValue;

use crate::{
    formats::{lines::place_in, remarks::Flaw},
    limits::{Error, Message, Result},
    text::quoted,
};

/// Real maps nest a few groups, and each level of JSON is parsed afresh.
const DEEPEST: usize = 32;

/// The map, a group, a layer, a chunk or an object.
pub(super) struct Element<'a> {
    pub(super) file: &'a str,
    /// The part of the file that it takes.
    pub(super) place: &'a str,
    /// The part of the file that the value of each of its own fields takes.
    pub(super) places: BTreeMap<String, &'a str>,
    /// Its tag in XML.
    pub(super) kind: String,
    /// A layer's or a chunk's tiles are the field `data`, as base64 or with commas between.
    fields: BTreeMap<String, Cow<'a, str>>,
    pub(super) children: Vec<Element<'a>>,
}

impl<'a> Element<'a> {
    /// The map that `file` holds.
    pub(super) fn parse(file: &'a str) -> Result<Element<'a>> {
        if file.trim_start().starts_with('{') {
            return Element::of_json(file, file.trim_start(), "map", 0);
        }
        // Old versions of Tiled name a document type.
        let options =
            ParsingOptions { allow_dtd: !file.contains("<!ENTITY"), ..ParsingOptions::default() };
        let document = Document::parse_with_options(file, options).map_err(|error| {
            let message = format!("this is not valid XML ({})", error.to_string().escape_debug());
            Flaw::malformed(message).at(error.pos().row.into(), error.pos().col as usize)
        })?;
        let map = Element::of_xml(file, document.root_element(), 0)?;
        match &*map.kind {
            "map" => Ok(map),
            other => Err(map.fault(format!("the XML holds {}, not a Tiled map", quoted(other)))),
        }
    }

    fn new(file: &'a str, place: &'a str, kind: &str, depth: usize) -> Result<Element<'a>> {
        let (kind, fields, children) = (kind.to_owned(), BTreeMap::new(), Vec::new());
        let element = Element { file, place, places: BTreeMap::new(), kind, fields, children };
        if depth > DEEPEST {
            return Err(element.fault(format!("groups may be nested {DEEPEST} deep at most")));
        }
        Ok(element)
    }

    fn of_xml(file: &'a str, node: Node<'_, 'a>, depth: usize) -> Result<Element<'a>> {
        let mut element = Element::new(file, &file[node.range()], node.tag_name().name(), depth)?;
        let attributes =
            node.attributes().map(|it| (it.name().into(), it.value().to_owned().into()));
        element.fields.extend(attributes);
        element
            .places
            .extend(node.attributes().map(|it| (it.name().into(), &file[it.range_value()])));
        let mut data = String::new();
        for child in node.children() {
            match child.tag_name().name() {
                "" => data.extend(child.text().filter(|_| child.is_text())),
                "tile" => data.extend([child.attribute("gid").unwrap_or("0"), ","]),
                "data" => {
                    let Element { fields, children, .. } = Element::of_xml(file, child, depth + 1)?;
                    element.fields.extend(fields);
                    element.children = children;
                }
                "group" | "layer" | "objectgroup" | "imagelayer" | "chunk" | "object" => {
                    element.children.push(Element::of_xml(file, child, depth + 1)?)
                }
                // Such as an object's shape.
                other => _ = element.fields.insert(other.to_owned(), "true".into()),
            }
        }
        element.fields.entry("data".to_owned()).or_insert(data.into());
        Ok(element)
    }

    /// Values stay text until they are needed, so a layer's tiles build no tree.
    fn of_json(file: &'a str, json: &'a str, kind: &str, depth: usize) -> Result<Element<'a>> {
        let mut element = Element::new(file, json, kind, depth)?;
        let invalid = |error: serde_json::Error| {
            let message = error.to_string();
            let cause = message.split(" at line ").next().unwrap_or_default().escape_debug();
            let line = json.split_inclusive('\n').nth(error.line().saturating_sub(1));
            let flaw = Flaw::malformed(format!("this is not JSON as Tiled writes it ({cause})"));
            place_in(file, line.unwrap_or(json), error.column().saturating_sub(1), flaw)
        };
        let fields: BTreeMap<String, &RawValue> = serde_json::from_str(json).map_err(invalid)?;
        for (key, value) in fields {
            if let Some(kind @ ("layer" | "chunk" | "object")) = key.strip_suffix('s') {
                for child in serde_json::from_str::<Vec<&RawValue>>(value.get()).map_err(invalid)? {
                    element.children.push(Element::of_json(file, child.get(), kind, depth + 1)?);
                }
            }
            element.places.insert(key.clone(), value.get());
            let bare = value.get().trim_matches(['[', ']']).into();
            element.fields.insert(key, serde_json::from_str(value.get()).map_or(bare, Cow::Owned));
        }
        // JSON lists layers of all kinds together.
        if kind == "layer" && element.text("type") != "tilelayer" {
            element.kind = element.text("type").to_owned();
        }
        Ok(element)
    }

    /// A field that is left out is empty.
    pub(super) fn text(&self, key: &str) -> &str {
        self.fields.get(key).map_or("", |value| value)
    }

    /// A field that is left out is 0.
    pub(super) fn number<T: FromStr>(&self, key: &str) -> Result<T> {
        let text = Some(self.text(key)).filter(|text| !text.is_empty()).unwrap_or("0");
        text.parse().map_err(|_| self.fault(format!("\"{key}\" is not as Tiled writes it here")))
    }

    /// Each element of this `kind` within it, after all those that it stands in but this one.
    pub(super) fn paths_to(&self, kind: &str) -> Vec<Vec<&Element<'a>>> {
        let mut paths = Vec::new();
        for child in &self.children {
            let rests = if child.kind == kind { vec![Vec::new()] } else { child.paths_to(kind) };
            paths.extend(rests.into_iter().map(|rest| [vec![child], rest].concat()));
        }
        paths
    }

    /// If a map shifts every other row (axis 0) or column (axis 1): that axis, and their parity.
    pub(super) fn stagger(&self) -> Option<(usize, i64)> {
        let (axis, parity) = (self.text("staggeraxis") == "x", self.text("staggerindex") != "even");
        let is_staggered = ["hexagonal", "staggered"].contains(&self.text("orientation"));
        is_staggered.then_some((axis.into(), parity.into()))
    }

    pub(super) fn fault(&self, message: impl Into<Message>) -> Error {
        place_in(self.file, self.place, 0, Flaw::malformed(message))
    }
}
