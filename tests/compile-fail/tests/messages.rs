//! Each file under `cases/` must fail `cargo check` with the errors in its `.stderr`.
//!
//! After rewording a message, run this with `TRYBUILD=overwrite` and read the difference.

use std::path::Path;
use std::{fs, io};

#[test]
fn each_mistake_gives_its_message() -> io::Result<()> {
    copy_grammars()?;
    // One passing case would make trybuild run `cargo build` for them all.
    trybuild::TestCases::new().compile_fail("cases/*/*.rs");
    Ok(())
}

/// trybuild compiles the cases in a crate of its own, and the derives read that crate's `grammars/`.
fn copy_grammars() -> io::Result<()> {
    let copies = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("tests").join(concat!(
        "trybuild/",
        env!("CARGO_PKG_NAME"),
        "/grammars"
    ));
    if copies.exists() {
        fs::remove_dir_all(&copies)?;
    }
    fs::create_dir_all(&copies)?;
    for entry in fs::read_dir("grammars")? {
        let entry = entry?;
        fs::copy(entry.path(), copies.join(entry.file_name()))?;
    }
    Ok(())
}
