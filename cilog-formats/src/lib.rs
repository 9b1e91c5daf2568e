//! The CI log formats that cilog ships, each behind a feature of its name.

#![forbid(unsafe_code)]
