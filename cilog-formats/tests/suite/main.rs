//! The registry of the built-in formats.

mod lookalikes;
mod systems;
