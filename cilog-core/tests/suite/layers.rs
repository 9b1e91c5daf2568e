//! The core flows one way: each module imports only from those that `lib.rs` declares before it.

use std::fs;
use std::path::{Path, PathBuf};

fn files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

#[test]
fn no_module_imports_from_a_later_one_or_through_the_root() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let root = fs::read_to_string(source.join("lib.rs")).unwrap();
    let declared = root.lines().filter_map(|line| line.split_once("mod ")?.1.strip_suffix(';'));
    let modules: Vec<_> = declared.filter(|name| *name != "engine").collect();
    assert!(modules.len() > 10, "{modules:?}");
    for (index, module) in modules.iter().enumerate() {
        for file in files(&source.join(module)) {
            let text = fs::read_to_string(&file).unwrap();
            let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
            for path in code.flat_map(|line| line.split("crate::").skip(1)) {
                let used = path.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
                assert!(modules[..=index].contains(&used), "{}: crate::{path}", file.display());
            }
        }
    }
}

#[test]
fn the_crates_first_page_has_a_place_for_each_item() {
    let root = include_str!("../../src/lib.rs");
    let (page, exports) = root.split_once("pub use ").unwrap();
    let words = exports.split(|letter: char| !letter.is_alphanumeric());
    for item in words.filter(|word| word.starts_with(char::is_uppercase)) {
        assert!(
            page.contains(&format!("[`{item}")) || page.contains(&format!("@{item})")),
            "{item}"
        );
    }
}
