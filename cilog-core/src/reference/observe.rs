//! Runs both builds of a record's parser: the fast one, and the one that takes notes.

use crate::record::{Data, Value};
use crate::runtime::{Cursor, Match, Notes, Observed, Watch};

pub fn observe<'a, R: Value<'a>>(text: &'a str) -> Observed {
    let mut cursor = Cursor::new(text, Notes::default());
    Observed {
        fast: run::<R, _>(&mut Cursor::new(text, ())),
        noting: run::<R, _>(&mut cursor),
        first_bad_value: cursor.watch.first_bad_value,
        too_deep: cursor.limit.is_some(),
        captures: cursor.watch.captures,
    }
}

fn run<'a, R: Value<'a>, W: Watch>(cursor: &mut Cursor<'a, W>) -> Option<Match> {
    let record = cursor.record::<R>(!0)?;
    let kind = record.kind().map(|kind| (kind, cursor.kind));
    Some(Match { end: cursor.pos, kind, json: json(&record.to_data()) })
}

fn json(data: &Data<'_>) -> String {
    serde_json::to_string(data).unwrap_or_else(|error| error.to_string())
}
