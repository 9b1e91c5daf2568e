//! How what tools report becomes a job's problems and causes.

mod finding;
mod limits;
mod oven;
mod ranking;
mod signatures;
