//! Copr and mock logs.
