//! What the command prints.

pub(crate) mod buffer;
mod digest;
mod json_text;
pub(crate) mod markdown;
pub(crate) mod person;
pub(crate) mod records;
pub(crate) mod trace;
pub(crate) mod untrusted;
pub(crate) mod wording;

pub(crate) use digest::Digest;
