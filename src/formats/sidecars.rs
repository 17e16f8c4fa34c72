//! The files beside a raster that GDAL reads with it.

use std::{
    fs,
    path::{Path, PathBuf},
};

use super::{
    placement::{Affine, GeoKeys, Placement},
    sink::Shape,
};
use crate::limits::{Fault, Result};

/// What to do with a raster that has a mask.
pub(super) const UNMASK: &str =
    "give the masked cells a no-data value, as gdalwarp -dstnodata does";

/// Their texts. One that is not there is empty.
#[derive(Default)]
pub(super) struct Sidecars {
    /// GDAL's `.aux.xml`, which overrides the raster.
    metadata: String,
    /// A world file and a `.prj`, which say only what the raster does not.
    world: String,
    system: String,
}

impl Sidecars {
    pub(super) fn beside(path: &Path) -> Result<Sidecars> {
        let own = path.extension().unwrap_or_default().to_string_lossy();
        let find = |ending: &str| {
            let spellings = [ending.to_owned(), ending.to_lowercase(), ending.to_uppercase()];
            spellings.map(|it| path.with_extension(it)).into_iter().find(|it| it.is_file())
        };
        let text = |found: Option<PathBuf>| -> Result<String> {
            Ok(String::from_utf8_lossy(&found.map_or(Ok(Vec::new()), fs::read)?).into_owned())
        };
        if find(&format!("{own}.msk")).is_some() {
            return Err(
                Fault::Malformed.error(format!("the .msk file beside it is a mask; {UNMASK}"))
            );
        }
        // A world file of a `.tiff` is a `.tfw`, a `.tiffw` or a `.wld`.
        let ends = String::from_iter(own.chars().take(1).chain(own.chars().last()));
        let world = [ends + "w", format!("{own}w"), "wld".to_owned()];
        Ok(Sidecars {
            metadata: text(find(&format!("{own}.aux.xml")))?,
            world: text(world.iter().find_map(|ending| find(ending)))?,
            system: text(find("prj"))?,
        })
    }

    /// The text of the first element of the metadata that has this `name`.
    pub(super) fn get(&self, name: &str) -> Option<&str> {
        let opens =
            |tag: &&str| tag.strip_prefix(name).is_some_and(|it| it.starts_with([' ', '>']));
        Some(self.metadata.split('<').find(opens)?.split_once('>')?.1.trim())
    }

    /// Fails if the metadata has a scale or an offset, for a raster that takes none.
    pub(super) fn ensure_unscaled(&self) -> Result<()> {
        let is_neutral = |name, value| self.get(name).is_none_or(|it| it.parse() == Ok(value));
        if is_neutral("Scale", 1.0) && is_neutral("Offset", 0.0) {
            return Ok(());
        }
        Err(Fault::Malformed.error("the .aux.xml file beside it scales it; save it as a GeoTIFF"))
    }

    /// Where the raster lies, given any account of its `own`.
    pub(super) fn place(&self, own: Option<Placement>, shape: Shape) -> Placement {
        let own = own.unwrap_or(Placement::Affine(Affine::nowhere(shape)));
        let Placement::Affine(mut affine) = own else { return own };
        let numbers = |text: &str| -> Option<Vec<f64>> {
            let words = text.trim_start_matches('\u{FEFF}').split_whitespace();
            words.map(|word| word.trim_end_matches(',').replace(',', ".").parse().ok()).collect()
        };
        let transform = self.get("GeoTransform").and_then(|it| numbers(&it.replace(',', " ")));
        affine = match (transform.as_deref(), numbers(&self.world).as_deref()) {
            // This is what GDAL says of a raster that has no place.
            (Some([0.0, 1.0, 0.0, 0.0, 0.0, 1.0]), _) => affine,
            (Some(&[x, a, b, y, c, d]), _) => Affine::new([x, y], [a, c], [b, d], affine.keys),
            (_, world) if !affine.is_assumed || world == Some(&[]) => affine,
            (_, Some(&[a, c, b, d, x, y])) => {
                Affine::new([x, y], [a, c], [b, d], affine.keys).anchored_at_a_centre()
            }
            _ => return Placement::Unknown,
        };
        let system = Some(self.system.trim()).filter(|_| !affine.keys.name_a_system());
        match self.get("SRS").or(system).unwrap_or_default() {
            "" => {}
            text if text.ends_with(']') => {
                affine.keys = GeoKeys::of_wkt(&text.replace("&quot;", "\""))
            }
            _ => return Placement::Unknown,
        }
        Placement::Affine(affine)
    }
}
