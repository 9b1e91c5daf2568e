//! The derive and the interpreter, against pest.

mod built_in;
mod differences;
mod findings;
mod language;
mod random;
mod stack;
mod values;
