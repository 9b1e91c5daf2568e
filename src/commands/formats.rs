//! `cilog formats`

use std::io;

use cilog_core::Registry;

use crate::console::Console;

pub(super) fn run(registry: &Registry, console: &mut Console) -> io::Result<()> {
    let width = registry.formats().map(|it| it.name().len()).max().unwrap_or(0).max("FORMAT".len());
    let rows = registry.formats().map(|it| (it.name(), it.system()));
    let rows = [("FORMAT", "SYSTEM")].into_iter().chain(rows);
    console
        .print(rows.map(|(name, system)| format!("{name:width$}  {system}\n")).collect::<String>())
}
