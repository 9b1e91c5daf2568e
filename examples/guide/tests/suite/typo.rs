//! Checks the compile error that the guide shows, on a copy of this crate with a misspelt field.

use std::fs;
use std::path::Path;
use std::process::Command;

#[test]
fn a_misspelt_field_gives_the_error_in_the_guide() {
    let guide = Path::new(env!("CARGO_MANIFEST_DIR"));
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let copy = scratch.join("kiln-typo");
    let write = |path: &str, text: String| {
        fs::create_dir_all(copy.join(path).parent().unwrap()).unwrap();
        fs::write(copy.join(path), text).unwrap();
    };
    let read = |path: &str| fs::read_to_string(guide.join(path)).unwrap();
    let core = guide.join("../../cilog-core");
    let package =
        "[package]\nname = 'typo'\nedition = '2024'\n[workspace]\n[profile.dev]\ndebug = false";
    write("Cargo.toml", format!("{package}\n[dependencies]\ncilog-core.path = {core:?}\n"));
    write("Cargo.lock", read("../../Cargo.lock"));
    for folder in ["grammars", "src"] {
        for file in fs::read_dir(guide.join(folder)).unwrap() {
            let path = format!("{folder}/{}", file.unwrap().file_name().display());
            write(&path, read(&path));
        }
    }
    write("src/lib.rs", read("src/lib.rs").replace("took:", "tok:"));

    let output = Command::new(env!("CARGO"))
        .args(["check", "--quiet", "--offline", "--color=never", "--target-dir"])
        .arg(scratch.parent().unwrap())
        .current_dir(&copy)
        .output()
        .unwrap();
    assert_eq!(
        String::from_utf8_lossy(&output.stderr).replace('\\', "/"),
        read("tests/typo.stderr")
    );
}
