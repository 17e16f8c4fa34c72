//! Reading and halving a compressed GeoTIFF, against rasterio only reading it.
//!
//! We unpack on all cores. rasterio uses one, as it does by default.

use std::fs::File;

use exactwalk::{formats::WeightsReader, splits::SplitQuery};

use crate::{data::scratch_file, harness::Bench, peers::peak_bytes};

pub fn run(bench: &mut Bench) {
    for [sample, compression, layout] in [
        ["int16", "deflate", "tiles"],
        ["float32", "deflate", "tiles"],
        ["uint8", "lzw", "strips"],
        ["int16", "zstd", "tiles"],
    ] {
        let name = format!("geotiff/{sample}-{compression}");
        bench.group(&name, |bench| race(bench, sample, compression, layout));
    }
}

fn race(bench: &mut Bench, sample: &str, compression: &str, layout: &str) {
    let path = scratch_file("hills.tif");
    let path = path.to_str().unwrap();
    let Some(peer) = bench.python(&["rasterio_read", path, sample, compression, layout]) else {
        return;
    };
    let halve = || {
        let file = WeightsReader::new().decimals(0).read(File::open(path).unwrap()).unwrap();
        SplitQuery::new(file.weights()).exact().unwrap().found().unwrap()
    };
    assert_eq!((2 * halve().north_east()).to_string(), peer.answer);
    let name = format!("a 4000x4000 GeoTIFF of {sample} in {compression} {layout}");
    let ours = bench.time(&name, halve);
    let label = format!("Read and halve {name}, against rasterio reading it");
    bench.cost(&label, ours, peer.seconds);
    let bytes = peak_bytes(&["split", "--decimals", "0", path]) / 16e6;
    bench.figure(&format!("Peak memory for {name}"), bytes, " bytes a cell");
}
