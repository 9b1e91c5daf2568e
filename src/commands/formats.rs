//! `cilog formats`

use cilog_core::{AnyFormat, Kind, Registry};

pub(super) fn list(registry: &Registry) -> String {
    let rows = registry.formats().map(|it| (it.name(), it.system().to_owned()));
    columns(("FORMAT", "SYSTEM"), rows.collect())
}

pub(super) fn kinds(format: &AnyFormat) -> String {
    let fields = |kind: &Kind| {
        kind.fields
            .iter()
            .map(|it| format!("{}: {}", it.key, it.type_name))
            .collect::<Vec<_>>()
            .join(", ")
    };
    columns(
        ("KIND", "FIELDS (? may be null)"),
        format.kinds().iter().map(|kind| (kind.name, fields(kind))).collect(),
    )
}

fn columns(heading: (&str, &str), rows: Vec<(&str, String)>) -> String {
    let width = rows.iter().map(|(name, _)| name.len()).fold(heading.0.len(), usize::max);
    let rows = [heading].into_iter().chain(rows.iter().map(|(name, more)| (*name, more.as_str())));
    rows.map(|(name, more)| format!("{name:width$}  {more}").trim_end().to_owned() + "\n").collect()
}
