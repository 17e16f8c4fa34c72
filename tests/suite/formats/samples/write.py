"""Writes the files in this folder with GDAL and with Tiled. Needs rasterio, zstandard and `tiled`."""

import base64
import gzip
import os
import subprocess
import tempfile
import zlib
from pathlib import Path

import numpy as np
import rasterio
import zstandard
from rasterio.transform import Affine

HERE = Path(__file__).parent
ROWS, COLS = np.indices((19, 21))
GRID = (7 * ROWS + 3 * COLS) % 13
# It covers one whole tile of 16x16, which a sparse file leaves out.
HOLE = (ROWS >= 15) & (COLS >= 16)
UTM = {"crs": "EPSG:32633", "transform": Affine(30, 0, 500_000, 0, -30, 4_100_000)}
TILES = {"tiled": True, "blockxsize": 16, "blockysize": 16}


def raster(name, dtype, nodata=None, grid=GRID, then=lambda file: None, **options):
    cells = (grid if nodata is None else np.where(HOLE, nodata, grid)).astype(dtype)
    options = {"count": 1, "height": 19, "width": 21, **UTM, **options}
    with rasterio.open(HERE / name, "w", dtype=dtype, nodata=nodata, **options) as file:
        file.write(cells, 1)
        then(file)


def rasters():
    lowest = float(np.finfo("float32").min)
    raster("u8.tif", "uint8")
    raster("u8-packbits.tif", "uint8", 255, compress="packbits", blockysize=4)
    raster("u16-lzw-big-endian.tif", "uint16", 65535, compress="lzw", predictor=2, endianness="big")
    raster("i16-deflate-tiles.tif", "int16", -32768, compress="deflate", predictor=2, **TILES)
    raster("i32-zstd-bigtiff.tif", "int32", -9999, compress="zstd", bigtiff="yes", blockysize=8)
    raster("u64-lzw-tiles.tif", "uint64", compress="lzw", **TILES)
    raster("f16.tif", "float32", nbits=16, compress="deflate")
    raster("f32-deflate-tiles.tif", "float32", lowest, compress="deflate", predictor=3, **TILES)
    raster("f64-nan.tif", "float64", np.nan, compress="lzw", predictor=3)
    raster("sparse.tif", "uint8", 99, sparse_ok=True, compress="lzw", **TILES)
    raster("cog.tif", "uint8", 99, driver="COG", compress="deflate", overview_count=1)
    raster("four-bits.tif", "uint8", nbits=4, **TILES)
    raster("white-is-zero.tif", "uint8", photometric="miniswhite", compress="lzw")
    greens = {index: (0, 17 * index, 0, 255) for index in range(16)}
    raster("palette.tif", "uint8", nbits=4, then=lambda file: file.write_colormap(1, greens))
    raster("point.tif", "uint8", compress="lzw", then=lambda file: file.update_tags(AREA_OR_POINT="Point"))
    raster("turned.tif", "uint8", compress="lzw", transform=Affine(3, 4, 100, 4, -3, 200))
    raster("scaled.tif", "uint8", compress="lzw", then=lambda file: setattr(file, "scales", [0.1]))
    tenths = lambda file: (setattr(file, "scales", [0.1]), setattr(file, "offsets", [2.5]))
    raster("scaled-sparse.tif", "uint8", 99, sparse_ok=True, compress="lzw", then=tenths, **TILES)
    for name, down, across in [("south", -1, 1), ("east", 1, -1), ("south-east", -1, -1)]:
        corner = Affine.translation(21 * (across < 0), 19 * (down < 0))
        mirrored = {"transform": UTM["transform"] * corner * Affine.scale(across, down), "compress": "lzw"}
        cells = np.where(HOLE, 255, GRID)[::down, ::across]
        raster(f"from-{name}.tif", "uint8", grid=cells, then=lambda file: setattr(file, "nodata", 255), **mirrored)
    raster("bit-white-is-zero.tif", "uint8", grid=GRID >= 10, nbits=1, photometric="miniswhite")
    inverse = {0: (255, 255, 255, 255), 1: (0, 0, 0, 255)}
    raster("bit-palette.tif", "uint8", grid=GRID >= 10, nbits=1, then=lambda file: file.write_colormap(1, inverse))
    raster("masked.tif", "uint8", compress="lzw", then=lambda file: file.write_mask(~HOLE))
    raster("two-bands.tif", "uint8", compress="lzw", count=2)
    raster("lerc.tif", "uint8", compress="lerc")
    rows, cols = np.indices((1500, 1100)) // 100
    large = {"height": 1500, "width": 1100, "tiled": True, "compress": "zstd"}
    raster("large.tif", "uint8", grid=11 * rows + cols, **large)
    raster("f32.asc", "float32", lowest, driver="AAIGrid", crs=None)


FLIPPED = 1 << 31 | 1 << 29
WALLS = [1, 5 | FLIPPED, 1, 1, 0, 12, 1 | 1 << 30, 5]


def data(encoding, gids, chunks):
    packers = {"base64": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}
    if encoding == "xml":
        attributes, body = "", "".join(f'<tile gid="{gid}"/>' for gid in gids)
    elif encoding == "csv":
        attributes, body = 'encoding="csv"', ",".join(map(str, gids))
    else:
        attributes = 'encoding="base64"' + f' compression="{encoding}"' * (encoding != "base64")
        body = base64.b64encode(packers[encoding](np.array(gids, "<u4").tobytes())).decode()
    if chunks:
        body = f'<chunk x="-2" y="0" width="4" height="2">{body}</chunk>'
    return f"<data {attributes}>{body}</data>"


def level(name, encoding, shape='orientation="orthogonal"', chunks=False, ground=False):
    def layer(name, gids):
        return f'<layer name="{name}" width="4" height="2">{data(encoding, gids, chunks)}</layer>'

    layers = layer("Walls", WALLS)
    if ground:
        layers = f'{layer("Ground", [2] * 8)}<objectgroup name="Doors"/><group name="Upper">{layers}</group>'
    tiles = "".join(f'<tile id="{tile}" type="t"/>' for tile in (0, 1, 4, 11))
    with tempfile.TemporaryDirectory() as folder:
        draft = Path(folder) / "draft.tmx"
        draft.write_text(
            f'<map {shape} width="4" height="2" tilewidth="8" tileheight="8" infinite="{int(chunks)}">'
            f'<tileset firstgid="1" name="t" tilewidth="8" tileheight="8">{tiles}</tileset>{layers}</map>'
        )
        for form, ending in [("tmx", "tmx"), ("json", "tmj")][: 1 if encoding == "xml" else 2]:
            command = ["tiled", "--export-map", form, draft, HERE / f"{name}.{ending}"]
            subprocess.run(command, check=True, env={**os.environ, "QT_QPA_PLATFORM": "offscreen"})


def levels():
    for encoding in ["xml", "csv", "base64", "zlib", "gzip", "zstd"]:
        level(encoding, encoding)
    for encoding in ["csv", "zlib"]:
        level(f"chunks-{encoding}", encoding, chunks=True)
    level("layers", "csv", ground=True)
    level("hex", "csv", 'orientation="hexagonal" hexsidelength="4" staggeraxis="x" staggerindex="even"')


rasters()
levels()
