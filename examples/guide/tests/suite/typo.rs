//! Checks the compile error that the guide shows, on a copy of this crate with a misspelt field.

use std::fs;
use std::path::Path;
use std::process::Command;

fn host() -> String {
    let version = Command::new(env!("CARGO")).arg("-vV").output().unwrap().stdout;
    let version = String::from_utf8(version).unwrap();
    version.lines().find_map(|line| line.strip_prefix("host: ")).unwrap().to_owned()
}

#[test]
#[ignore = "builds cilog-core again"]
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
    // With the profile, features, target and folder of the compile-fail tests, their build of the derive serves here too.
    let workspace = read("../../Cargo.toml");
    let profile = &workspace[workspace.find("[profile.").unwrap()..];
    let package = "[package]\nname = 'typo'\nedition = '2024'\n[workspace]";
    let core = format!(
        "cilog-core = {{ path = {core:?}, default-features = false, features = [\"formats\"] }}"
    );
    write("Cargo.toml", format!("{package}\n[dependencies]\n{core}\n{profile}"));
    write("Cargo.lock", read("../../Cargo.lock"));
    for folder in ["grammars", "src"] {
        for file in fs::read_dir(guide.join(folder)).unwrap() {
            let path = format!("{folder}/{}", file.unwrap().file_name().display());
            write(&path, read(&path));
        }
    }
    write("src/lib.rs", read("src/lib.rs").replace("took:", "tok:"));

    let output = Command::new(env!("CARGO"))
        .args(["check", "--quiet", "--offline", "--color=never", "--target", &host()])
        .env("CARGO_TARGET_DIR", scratch.with_file_name("tests").join("trybuild"))
        .env("CARGO_INCREMENTAL", "0")
        .current_dir(&copy)
        .output()
        .unwrap();
    assert_eq!(
        String::from_utf8_lossy(&output.stderr).replace('\\', "/"),
        read("tests/typo.stderr")
    );
}
