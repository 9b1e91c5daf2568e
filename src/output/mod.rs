//! What the command prints.

mod json_text;
pub(crate) mod person;
pub(crate) mod records;
