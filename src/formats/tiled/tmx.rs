//! Tiled's XML form.

use std::str::FromStr;

use roxmltree::{Document, Node, ParsingOptions};

use super::{Chunk, DEEPEST_GROUP, Data, Layer, Map};
use crate::{
    formats::{lines::place_in, remarks::Flaw},
    limits::{Error, Result},
    text::quoted,
};

pub(super) fn parse(text: &str) -> Result<Map<'_>> {
    // Old versions of Tiled name a document type.
    let options =
        ParsingOptions { allow_dtd: !text.contains("<!ENTITY"), ..ParsingOptions::default() };
    let document = Document::parse_with_options(text, options).map_err(|error| {
        let message = format!("this is not valid XML ({})", error.to_string().escape_debug());
        Flaw::malformed(message).at(error.pos().row.into(), error.pos().col as usize)
    })?;
    let root = document.root_element();
    if !root.has_tag_name("map") {
        return Err(fault(
            root,
            format!("the XML holds {}, not a Tiled map", quoted(root.tag_name().name())),
        ));
    }
    let mut map = Map {
        orientation: root.attribute("orientation").unwrap_or_default().to_owned(),
        staggers_columns: root.attribute("staggeraxis") == Some("x"),
        staggers_odd: root.attribute("staggerindex") != Some("even"),
        layers: Vec::new(),
    };
    add_layers(root, &[], root.attribute("infinite") == Some("1"), &mut map.layers)?;
    Ok(map)
}

fn add_layers<'a>(
    group: Node<'_, 'a>,
    path: &[String],
    is_infinite: bool,
    layers: &mut Vec<Layer<'a>>,
) -> Result<()> {
    for node in
        group.children().filter(|node| node.has_tag_name("group") || node.has_tag_name("layer"))
    {
        let path = [path, &[node.attribute("name").unwrap_or_default().to_owned()]].concat();
        if path.len() > DEEPEST_GROUP {
            return Err(fault(node, format!("groups may be nested {DEEPEST_GROUP} deep at most")));
        } else if node.has_tag_name("group") {
            add_layers(node, &path, is_infinite, layers)?;
            continue;
        }
        let data = children(node, "data")
            .next()
            .ok_or_else(|| fault(node, "this layer has no data".to_owned()))?;
        let encoding = data.attribute("encoding");
        let chunks = match is_infinite || children(data, "chunk").next().is_some() {
            true => {
                children(data, "chunk").map(|it| chunk(it, it, encoding)).collect::<Result<_>>()?
            }
            false => vec![Chunk { x: 0, y: 0, ..chunk(node, data, encoding)? }],
        };
        layers.push(Layer {
            path,
            compression: data.attribute("compression").unwrap_or_default().to_owned(),
            chunks,
        });
    }
    Ok(())
}

/// The chunk whose size `frame` gives, and whose tiles are in `holder`.
fn chunk<'a>(
    frame: Node<'_, 'a>,
    holder: Node<'_, 'a>,
    encoding: Option<&str>,
) -> Result<Chunk<'a>> {
    let texts = || holder.children().filter(Node::is_text).filter_map(|node| node.text()).collect();
    let data = match encoding {
        Some("csv") => Data::List(texts()),
        Some("base64") => Data::Base64(texts()),
        None => Data::List(
            children(holder, "tile")
                .flat_map(|tile| [tile.attribute("gid").unwrap_or("0"), ","])
                .collect(),
        ),
        Some(other) => {
            return Err(fault(
                holder,
                format!("{} is not one of Tiled's encodings", quoted(other)),
            ));
        }
    };
    Ok(Chunk {
        place: &frame.document().input_text()[frame.range()],
        x: number(frame, "x", "0")?,
        y: number(frame, "y", "0")?,
        width: number(frame, "width", "")?,
        height: number(frame, "height", "")?,
        data,
    })
}

fn children<'a, 'b>(node: Node<'a, 'b>, name: &'static str) -> impl Iterator<Item = Node<'a, 'b>> {
    node.children().filter(move |child| child.has_tag_name(name))
}

fn number<T: FromStr>(node: Node<'_, '_>, name: &str, usual: &str) -> Result<T> {
    node.attribute(name)
        .unwrap_or(usual)
        .parse()
        .map_err(|_| fault(node, format!("this needs a whole number as its {name}")))
}

fn fault(node: Node<'_, '_>, message: String) -> Error {
    let text = node.document().input_text();
    place_in(text, &text[node.range()], 0, Flaw::malformed(message))
}
