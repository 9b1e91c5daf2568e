//! GitHub Actions logs.
