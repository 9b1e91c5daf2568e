//! Hands `<common>` to the library, also in a checkout whose symlinks became text files.

use std::{env, error::Error, fs, path::Path};

#[expect(dead_code, reason = "here the link is to a file, not to a folder")]
#[path = "src/link.rs"]
mod link;

fn main() -> Result<(), Box<dyn Error>> {
    let (path, text) = link::read(Path::new("grammars/common.pest"))?;
    println!("cargo::rerun-if-changed={}", path.display());
    fs::write(Path::new(&env::var("OUT_DIR")?).join("common.pest"), text)?;
    Ok(())
}
