//! `exactwalk-glue WASM NAME FOLDER` does what `wasm-bindgen --target web` does.
//!
//! That program must match the crate's version exactly, and takes several times as long to build.
//! This one is an example, since a second package with a program would confuse `cargo install --git`.

use std::{env, error::Error};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, wasm, name, folder] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: exactwalk-glue WASM NAME FOLDER".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(wasm).out_name(name).web(true)?.typescript(true);
    Ok(bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)?)
}
