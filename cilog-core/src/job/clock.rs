//! A job's time, from stamps, from bare times of day, or from the time since its start.

use std::time::Duration;

use crate::model::Silence;
use crate::time::{TimeOfDay, Timestamp};

/// Nanoseconds: since 1970, since the midnight before the first time of day, or since the job's start.
pub(super) type Instant = i128;

const DAY: Instant = 86_400_000_000_000;

/// What a log's first time was. All later ones are read on that clock.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum Kind {
    #[default]
    Dated,
    TimeOfDay,
    /// It counts from the job's start.
    Elapsed,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Clock {
    /// The last time seen, and its line.
    now: Option<(Instant, usize)>,
    span: Option<(Instant, Instant)>,
    /// The longest gap, and the line before it.
    silence: (Instant, usize),
    kind: Kind,
    /// What turns an instant of a clock without a date into one since 1970.
    date: Option<Instant>,
}

impl Clock {
    pub(super) fn now(&self) -> Option<Instant> {
        self.now.map(|(now, _)| now)
    }

    #[inline]
    pub(super) fn at(&mut self, time: Timestamp, line: usize) {
        match self.kind {
            Kind::Dated => self.advance(time.unix_nanos(), line),
            Kind::TimeOfDay => {
                self.at_time_of_day(time.time_of_day(), line);
                self.date_near(time);
            }
            Kind::Elapsed => {
                _ = self.date.get_or_insert(time.unix_nanos() - self.now().unwrap_or(0))
            }
        }
    }

    /// A date that came before the first such time is that of the job's start.
    pub(super) fn at_elapsed(&mut self, elapsed: Duration, line: usize) {
        if self.kind != Kind::Elapsed {
            *self = Self {
                kind: Kind::Elapsed,
                date: self.started().map(Timestamp::unix_nanos),
                ..Self::default()
            };
        }
        self.advance(elapsed.as_nanos() as Instant, line);
    }

    /// Servers disagree a little, so only a step back of over half a day passes midnight.
    pub(super) fn at_time_of_day(&mut self, time: TimeOfDay, line: usize) {
        let time = time.since_midnight().as_nanos() as Instant;
        if self.span.is_none() {
            self.kind = Kind::TimeOfDay;
        }
        self.advance(self.now().map_or(time, |now| time + whole_days(now - time)), line);
    }

    /// A step can start below the stamp that times it. A silence that follows belongs to that step.
    pub(super) fn still_at(&mut self, line: usize) {
        self.now = self.now.map(|(now, _)| (now, line));
    }

    pub(super) fn date_near(&mut self, near: Timestamp) {
        if let (None, Some(now)) = (self.date, self.now()) {
            self.date = Some(whole_days(near.unix_nanos() - now));
        }
    }

    #[inline]
    fn advance(&mut self, time: Instant, line: usize) {
        if let Some((before, line)) = self.now.replace((time, line))
            && time - before > self.silence.0
        {
            self.silence = (time - before, line);
        }
        self.include(time);
    }

    /// Makes the job's span reach `time`.
    #[inline]
    pub(super) fn include(&mut self, time: Instant) {
        let (first, last) = self.span.get_or_insert((time, time));
        if time >= *last {
            *last = time;
        } else {
            *first = time.min(*first);
        }
    }

    pub(super) fn instant(&self, time: Timestamp) -> Instant {
        time.unix_nanos() - self.offset().unwrap_or(0)
    }

    fn offset(&self) -> Option<Instant> {
        if self.kind == Kind::Dated { Some(0) } else { self.date }
    }

    pub(super) fn timestamp(&self, instant: Instant) -> Option<Timestamp> {
        Timestamp::from_unix_nanos(instant + self.offset()?)
    }

    pub(super) fn started(&self) -> Option<Timestamp> {
        self.timestamp(self.span?.0)
    }

    pub(super) fn seconds(&self) -> Option<f64> {
        self.span.map(|(first, last)| seconds(last - first))
    }

    pub(super) fn longest_silence(&self) -> Option<Silence> {
        let (length, line) = self.silence;
        (length > 0).then(|| Silence { line, seconds: seconds(length) })
    }
}

/// Clocks can step back, but nothing takes negative time.
pub(super) fn seconds(nanos: Instant) -> f64 {
    crate::time::seconds(Duration::from_nanos(nanos.clamp(0, u64::MAX.into()) as u64))
}

/// The nearest whole number of days.
fn whole_days(nanos: Instant) -> Instant {
    (nanos + DAY / 2).div_euclid(DAY) * DAY
}
