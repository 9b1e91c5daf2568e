//! The formats of the logs that are written on the builder.

use cilog_core::Format;

use crate::live::{self, events::LiveEvents};
use crate::mock::{build, root, state};

/// Copr's `builder-live.log`. A record is a [`live::Line`].
#[derive(Debug, Clone, Copy, Format)]
#[cilog(name = "copr-live", system = "copr", grammar = "copr-live.pest", record = live::Line)]
#[cilog(detect = "marker", summary = LiveEvents)]
#[cilog(opens = "greeting", closes = "closing")]
pub struct CoprLive;

/// Mock's `build.log`. A record is a [`build::Line`].
#[derive(Debug, Clone, Copy, Format)]
#[cilog(grammar = "mock-build.pest", record = build::Line)]
pub struct MockBuild;

/// Mock's `root.log`. A record is a [`root::Line`].
#[derive(Debug, Clone, Copy, Format)]
#[cilog(grammar = "mock-root.pest", record = root::Line)]
pub struct MockRoot;

/// Mock's `state.log`. A record is a [`state::Line`].
#[derive(Debug, Clone, Copy, Format)]
#[cilog(grammar = "mock-state.pest", record = state::Line)]
pub struct MockState;
