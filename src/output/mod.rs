//! What the command prints.

pub(crate) mod buffer;
mod json_text;
pub(crate) mod person;
pub(crate) mod records;
