//! Taskcluster logs.
