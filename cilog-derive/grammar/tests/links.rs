//! On Windows, Git checks a symlink out as a text file that holds its target.

use std::fs;
use std::path::{Path, PathBuf};

use cilog_grammar::{Error, Source};

/// A checkout in which `krate/grammars` is a text file that holds `link`.
fn checkout(name: &str, link: &str) -> PathBuf {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("links").join(name);
    for (path, text) in [
        ("grammars/oven/oven.pest", "// include: heat.pest\noven = { heat }"),
        ("grammars/oven/heat.pest", "heat = { ASCII_DIGIT+ }"),
        ("krate/grammars", link),
    ] {
        fs::create_dir_all(root.join(path).parent().unwrap()).unwrap();
        fs::write(root.join(path), text).unwrap();
    }
    root
}

fn read(root: &Path, file: &str) -> Result<Source, Error> {
    Source::read(&root.join("krate/grammars"), Path::new("grammars"), file)
}

#[test]
fn a_linked_folder_gives_its_grammars_and_their_includes() {
    let source = read(&checkout("good", "../grammars/oven"), "oven.pest").unwrap();
    assert_eq!(source.name(), "grammars/oven.pest");
    assert!(source.text().contains("heat = { ASCII_DIGIT+ }"));
    // The derive includes these paths, so the compiler has to be able to open them.
    assert_eq!(source.paths().iter().filter(|it| it.is_file()).count(), 2);
}

#[test]
fn a_misspelt_name_is_looked_up_in_the_linked_folder() {
    let error = read(&checkout("misspelt", "../grammars/oven"), "ovn.pest").unwrap_err();
    assert!(error.to_string().ends_with("did you mean `oven.pest`?"), "{error}");
}

#[test]
fn a_link_to_no_folder_is_an_error() {
    let error = read(&checkout("broken", "../gone"), "oven.pest").unwrap_err();
    assert!(error.to_string().contains("grammars/oven.pest"), "{error}");
}
