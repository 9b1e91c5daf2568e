//! Instants, times of day and durations, as logs write them.

mod calendar;
mod digits;
mod duration;
mod spelled;
#[cfg(feature = "strptime")]
mod strptime;
mod time_of_day;
mod timestamp;

use std::fmt;

pub(crate) use duration::{read_duration, seconds};
#[cfg(feature = "strptime")]
pub use strptime::{Strptime, strptime};
pub use time_of_day::TimeOfDay;
pub use timestamp::{Stamps, Timestamp};

const NANOS: u32 = 1_000_000_000;
const DAY: i64 = 86_400;

/// Text that is not a time, or an instant outside the years 0 to 9999.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct InvalidTime;

impl fmt::Display for InvalidTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("not a valid time")
    }
}

impl std::error::Error for InvalidTime {}

/// `FromStr`, `Debug` and serde for a type that has `read` and `Display`.
macro_rules! as_text {
    ($type:ty) => {
        impl std::str::FromStr for $type {
            type Err = $crate::time::InvalidTime;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                Self::read(text).ok_or($crate::time::InvalidTime)
            }
        }

        impl std::fmt::Debug for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(self, f)
            }
        }

        #[cfg(feature = "serde")]
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}
use as_text;
