//! The differential test is in `tests/`, and its generator in `build/`.
