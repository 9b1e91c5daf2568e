//! Joins the formats' grammars, so that `pest_derive` gets the very text that cilog's derive does.

use std::{env, error::Error, fs, path::Path};

use cilog_grammar::Source;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=../grammars");
    for name in ["gha", "taskcluster"] {
        let folder = Path::new("../grammars").join(name);
        let source = Source::read(&folder, &folder, &format!("{name}.pest"))?;
        let parser = format!(
            "#[derive(pest_derive::Parser)] #[grammar_inline = {:?}] pub(crate) struct Stock;",
            source.text()
        );
        fs::write(Path::new(&env::var("OUT_DIR")?).join(format!("{name}.rs")), parser)?;
    }
    Ok(())
}
