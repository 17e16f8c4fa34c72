//! NumPy arrays.

use super::{
    readings::{Reading, map, weights},
    writers::npy,
};

fn row<const N: usize>(descr: &str, cells: &[[u8; N]]) -> Vec<u8> {
    npy(descr, false, &format!("1, {}", cells.len()), cells.as_flattened())
}

#[test]
fn layout_and_byte_order_are_honoured() {
    weights().reads(npy("'|u1'", false, "2, 3", &[1, 2, 3, 4, 5, 6]), "1 2 3/4 5 6");
    weights().reads(npy("'|u1'", true, "2, 3", &[1, 2, 3, 4, 5, 6]), "1 3 5/2 4 6");
    weights().reads(npy("'|i1'", false, "2,", &[1, 127]), "1 127");
    weights().reads(row("'<u2'", &[[1, 255]]), "65281");
    weights().reads(row("'>i4'", &[[0, 0, 1, 2]]), "258");
    weights().reads(row("'>u8'", &[u64::MAX.to_be_bytes()]), "18446744073709551615");
    map().reads(npy("'|b1'", false, "2, 2", &[0, 1, 0, 0]), ".#/..");
}

#[test]
fn floats_are_rounded_from_their_shortest_decimal_form() {
    weights()
        .decimals(2)
        .reads(row("'<f8'", &[2.675, -0.0, 3.0].map(f64::to_le_bytes)), "268 0 300");
    weights().decimals(9).reads(row("'>f4'", &[0.1, 1e-7].map(f32::to_be_bytes)), "100000000 100");
    weights().reads(row("'<f4'", &[1e11f32.to_le_bytes()]), "100000000000");
    // NumPy prints this tie as 262144.12, and this power of two as 0.01563.
    weights().decimals(3).reads(row("'<f4'", &[(262_144.0f32 + 0.125).to_le_bytes()]), "262144120");
    weights().decimals(6).reads(row("'<f2'", &[0x2400u16.to_le_bytes()]), "15630");
    // NumPy prints these as 0.1, 0.3333, 6e-08, 1.0 and 6.55e+04.
    let halves = [0x2E66, 0x3555, 0x0001, 0x3C00, 0x7BFF].map(u16::to_le_bytes);
    weights()
        .decimals(8)
        .reads(row("'<f2'", &halves), "10000000 33330000 6 100000000 6550000000000");
}

#[test]
fn cells_that_cannot_be_weights_are_placed() {
    weights().refuses(npy("'|i1'", true, "2, 2", &[1, 255, 1, 1]), "cell 1,0|\"-1\" is negative");
    weights().refuses(row("'<f8'", &[1.0, 0.5].map(f64::to_le_bytes)), "cell 0,1|--decimals");
    weights().refuses(row("'<f4'", &[f32::NAN.to_le_bytes()]), "cell 0,0|NaN");
    weights().refuses(row("'<f2'", &[0x7C00u16.to_le_bytes()]), "cell 0,0|inf");
}

#[test]
fn headers_are_checked_before_they_are_believed() {
    weights().refuses(npy("'<u8'", true, "16384, 16384", &[0; 8]), "file ends");
    weights().refuses(npy("'|u1'", false, "4294967296, 4294967296", &[0]), "2^28");
    weights().refuses(npy("'|u1'", false, "1, 1, 1", &[0]), "not rows and columns");
    weights().refuses(npy("'|u1'", false, "", &[0]), "not rows and columns");
    weights().refuses(npy("'|u1'", false, "1, 1", &[0, 0]), "more bytes");
    weights().refuses(npy("'<c8'", false, "1, 1", &[0; 8]), "<c8");
    weights().refuses(npy("'|O'", false, "1, 1", &[0; 8]), "|O");
    weights().refuses(npy("[('a', '<u1')]", false, "1, 1", &[0]), "records");
    weights().refuses(npy(&"(".repeat(2000), false, "1, 1", &[0]), "records");
    weights().refuses(npy("'u1'", false, "1, 1", &[0]), "its type");
    weights().refuses(b"\x93NUMPY\x01\x00\x0E\x00{'shape':(1,)}", "no descr");
    weights().refuses(b"\x93NUMPY\x04\x00\x00\x00", "version 4");
    weights().refuses(b"\x93NUMPY\x02\x00\xFF\xFF\xFF\xFF", "too long");
}
