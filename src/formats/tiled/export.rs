//! Writes walks into a level as a layer of polylines, and leaves the rest of its text as it is.

use std::{fmt, ops::Range};

use super::{
    element::Element,
    level::{Level, offset},
    objects::{Lattice, OUR_LAYER, Point},
};
use crate::{
    limits::{Fault, Result},
    notation::Walk,
    walks::{Query, Verdict},
};

/// Their corners then take at most some hundred megabytes.
const MOST_STEPS: u64 = 10_000_000;

/// The text of a Tiled map, `.tmx` or `.tmj`, for walks to be written into.
///
/// ```
/// # use exactwalk::{Query, formats::{MapReader, TiledLevel}};
/// let file = br#"<map tilewidth="16" tileheight="16">
///  <layer width="2" height="2"><data encoding="csv">1,2,1,1</data></layer>
/// </map>"#;
/// let query = Query::on(MapReader::new().floor("1").read(&file[..])?.board()).to((1, 1));
/// let text = TiledLevel::new(file, None)?.with_walks(&query, &["DR".parse()?])?;
/// assert!(text.contains(r#"x="8" y="8""#) && text.contains(r#"points="0,0 0,16 16,16""#));
/// # Ok::<(), exactwalk::Error>(())
/// ```
pub struct TiledLevel<'a> {
    file: &'a str,
    map: Element<'a>,
    level: Level,
    lattice: Lattice,
}

impl fmt::Debug for TiledLevel<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("TiledLevel").field("file", &self.file).finish_non_exhaustive()
    }
}

/// The layer that is written.
struct Tracks {
    id: u64,
    offset: Point,
    /// The id and the points of each.
    lines: Vec<(u64, Vec<Point>)>,
}

impl<'a> TiledLevel<'a> {
    /// The map in `file`. Walks are drawn over its tile `layer`, as [`MapReader::layer`] names it.
    ///
    /// # Errors
    /// It must be a Tiled map in UTF-8, as Tiled saves it, and `layer` one of its tile layers.
    ///
    /// [`MapReader::layer`]: crate::formats::MapReader::layer
    pub fn new(file: &'a [u8], layer: Option<&str>) -> Result<Self> {
        let text = |file: &'a str| file.trim_start_matches('\u{feff}');
        let is_tiled = |file: &&'a str| text(file).trim_start().starts_with(['<', '{']);
        let file = str::from_utf8(file).ok().filter(is_tiled).ok_or_else(|| {
            Fault::Malformed
                .error("walks are exported only into a Tiled map, .tmx or .tmj, in UTF-8")
        })?;
        let map = Element::parse(text(file))?;
        let (level, lattice) = (Level::locate(&map, layer)?.0, Lattice::of(&map)?);
        Ok(TiledLevel { file, map, level, lattice })
    }

    /// The ending of a file of its format: `tmx` or `tmj`.
    pub fn extension(&self) -> &'static str {
        if self.is_json() { "tmj" } else { "tmx" }
    }

    /// The level with an object layer `exactwalk`, in place of an earlier one or else on top.
    ///
    /// Each walk is a polyline through the centres of its start, its corners and its end. Outside that
    /// layer only the map's two counters of ids change. It takes time linear in the file and the steps.
    ///
    /// # Errors
    /// The walks must meet `query`, which is on this level, and have at most 10^7 steps in all.
    pub fn with_walks(&self, query: &Query, walks: &[Walk]) -> Result<String> {
        if walks.iter().map(Walk::steps).fold(0, u64::saturating_add) > MOST_STEPS {
            return Err(Fault::OutOfRange.error("a level takes walks of at most 10^7 steps in all"));
        }
        let (map, mut edits) = (&self.map, Vec::new());
        let mut take_ids = |counter: &str, kinds: &[&str], count: usize| -> Result<u64> {
            let mut next = map.number::<u32>(counter)?.max(1).into();
            for path in kinds.iter().flat_map(|kind| map.paths_to(kind)) {
                next = u64::max(next, u64::from(path[path.len() - 1].number::<u32>("id")?) + 1);
            }
            let after = (next + count as u64).to_string();
            edits.extend(map.places.get(counter).map(|place| (self.range_of(place), after)));
            Ok(next)
        };
        let is_ours = |path: &Vec<&Element<'_>>| path[path.len() - 1].text("name") == OUR_LAYER;
        let earlier = map.paths_to("objectgroup").into_iter().find(is_ours).unwrap_or_default();
        let (id, groups) = match earlier.split_last() {
            Some((layer, groups)) => (layer.number::<u32>("id")?.into(), groups),
            None => (take_ids("nextlayerid", &["layer", "objectgroup", "group"], 1)?, &[][..]),
        };
        let ids = take_ids("nextobjectid", &["object"], walks.len())?..;
        let lines = ids.zip(walks).map(|(id, walk)| Ok((id, self.corners(query, walk)?)));
        let inherited = offset(groups)?;
        let offset = [0, 1].map(|axis| self.level.offset[axis] - inherited[axis]);
        let tracks = Tracks { id, offset, lines: lines.collect::<Result<_>>()? };
        let (separator, layer) =
            if self.is_json() { (",\n ", tracks.to_json()) } else { ("\n ", tracks.to_xml()) };
        let (range, layer) = match earlier.last() {
            Some(earlier) => (self.range_of(earlier.place), layer),
            None => {
                let end = self.range_of(map.children[map.children.len() - 1].place).end;
                (end..end, format!("{separator}{layer}"))
            }
        };
        edits.push((
            range,
            layer.replace('\n', if self.file.contains("\r\n") { "\r\n" } else { "\n" }),
        ));
        edits.sort_by_key(|(range, _)| range.start);
        let mut text = self.file.to_owned();
        edits.into_iter().rev().for_each(|(range, new)| text.replace_range(range, &new));
        Ok(text)
    }

    fn is_json(&self) -> bool {
        self.map.place.starts_with('{')
    }

    fn range_of(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr() - self.file.as_ptr().addr();
        start..start + part.len()
    }

    fn corners(&self, query: &Query, walk: &Walk) -> Result<Vec<Point>> {
        if let Verdict::Wrong(mistake) = query.check(walk)? {
            return Err(
                Fault::Malformed.error(format!("only a valid walk is exported, and {mistake}"))
            );
        }
        let ([top, left], mut points) = (self.level.corner, Vec::<Point>::new());
        let mut heading = None;
        for cell in walk.cells(query.start_of(walk).unwrap_or_default()) {
            let point = self.lattice.centre([top + cell.row(), left + cell.col()]);
            let step = points.last().map(|last| [point[0] - last[0], point[1] - last[1]]);
            points.pop_if(|_| step == heading);
            points.push(point);
            heading = step;
        }
        // A polyline has two points at least.
        points.resize(points.len().max(2), points[0]);
        Ok(points)
    }
}

impl Tracks {
    /// The text of each line, from its id, the y and x of its start, and its points as seen from there.
    fn objects(
        &self,
        point: fn(Point) -> String,
        object: fn(u64, Point, Vec<String>) -> String,
    ) -> Vec<String> {
        let line = |(id, points): &(u64, Vec<Point>)| {
            let start @ [top, left] = points[0];
            object(*id, start, points.iter().map(|[y, x]| point([y - top, x - left])).collect())
        };
        self.lines.iter().map(line).collect()
    }

    fn to_xml(&self) -> String {
        let Tracks { id, offset: [down, right], .. } = self;
        let objects = self.objects(
            |[y, x]| format!("{x},{y}"),
            |id, [y, x], points| {
                let line = format!(r#"<polyline points="{}"/>"#, points.join(" "));
                format!("  <object id=\"{id}\" x=\"{x}\" y=\"{y}\">\n   {line}\n  </object>\n")
            },
        );
        let fields = format!(r#"id="{id}" name="{OUR_LAYER}" offsetx="{right}" offsety="{down}""#);
        format!("<objectgroup {fields}>\n{} </objectgroup>", objects.concat())
    }

    fn to_json(&self) -> String {
        const PLAIN: &str =
            r#""name":"", "type":"", "visible":true, "rotation":0, "width":0, "height":0"#;
        const LAYER: &str = r#""type":"objectgroup", "draworder":"topdown", "visible":true, "opacity":1, "x":0, "y":0"#;
        let Tracks { id, offset: [down, right], .. } = self;
        let objects = self.objects(
            |[y, x]| format!(r#"{{"x":{x}, "y":{y}}}"#),
            |id, [y, x], points| {
                let line = points.join(", ");
                format!("\n  {{\"id\":{id}, {PLAIN}, \"x\":{x}, \"y\":{y}, \"polyline\":[{line}]}}")
            },
        );
        let fields =
            format!(r#""id":{id}, "name":"{OUR_LAYER}", "offsetx":{right}, "offsety":{down}"#);
        format!("{{{fields}, {LAYER}, \"objects\":[{}\n ]}}", objects.join(","))
    }
}
