//! The types of a record's fields.

use std::borrow::Cow;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use super::{Data, Flatten, Json};
use crate::runtime::{Cursor, Shape, Watch};
use crate::time::{self, TimeOfDay, Timestamp};

/// A type that a rule's text converts to. Implement it to use your own type as a field.
///
/// ```
/// use cilog_core::{Data, Value};
///
/// struct Percent(f64);
///
/// impl Value<'_> for Percent {
///     fn from_text(text: &str) -> Option<Self> {
///         text.strip_suffix('%')?.parse().ok().map(Percent)
///     }
///
///     fn to_data(&self) -> Data<'_> {
///         Data::Float(self.0)
///     }
/// }
///
/// assert_eq!(Percent::from_text("12.5%").map(|it| it.0), Some(12.5));
/// ```
// Worded as on `engine::Field`, so that the compiler merges the two errors.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a type that a record's field can have",
    label = "not a field type",
    note = "a field is text, a number, `bool`, `Timestamp`, `TimeOfDay`, `Duration`, `IpAddr`, `SocketAddr`, `Json`, a `#[derive(Record)]` type, or an `Option`, `Vec` or `Box` of one",
    note = "convert a `FromStr` type with `#[cilog(with = str::parse)]`, any other with `#[cilog(with = function)]`, or implement `cilog_core::Value` for it"
)]
pub trait Value<'a>: Sized {
    /// Converts what the field's rule matched. `None` fails like a mismatch at that point.
    fn from_text(text: &'a str) -> Option<Self>;

    /// The value as it appears in a record's JSON.
    fn to_data(&self) -> Data<'_>;

    #[doc(hidden)]
    const SHAPE: Shape = Shape::Custom;

    /// Matches `rule` with `scan`, and converts its text. A record ignores `scan`, and fills itself in one pass.
    #[doc(hidden)]
    #[inline(always)]
    fn match_at<W: Watch>(
        cursor: &mut Cursor<'a, W>,
        rule: &'static str,
        scan: impl FnOnce(&mut Cursor<'a, W>) -> bool,
    ) -> Option<Self> {
        let start = cursor.pos;
        let value = Self::from_text(cursor.scanned(scan)?);
        cursor.converted(rule, start, value)
    }

    /// Matches a record. An enum tries only the alternatives whose rule has its bit in `rules`.
    #[doc(hidden)]
    #[inline(always)]
    fn match_among<W: Watch>(cursor: &mut Cursor<'a, W>, _rules: u64) -> Option<Self> {
        Self::match_at(cursor, "", |_| false)
    }

    /// Gives the value's keys. `is_main` says that the record's kind may come from it.
    #[doc(hidden)]
    #[inline]
    fn flatten(&self, key: &'static str, _is_main: bool, out: &mut Flatten<'_>) {
        out.field(key, self.to_data());
    }

    /// The innermost variant.
    #[doc(hidden)]
    #[inline]
    fn kind(&self) -> Option<&'static str> {
        None
    }

    /// Whether there is a kind, without the work of finding it.
    #[doc(hidden)]
    #[inline]
    fn has_kind(&self) -> bool {
        false
    }

    /// The outermost `Timestamp` field named `time`, which may itself be optional.
    #[doc(hidden)]
    #[inline]
    fn time_field(&self) -> Option<Option<Timestamp>> {
        None
    }
}

macro_rules! values {
    ($($type:ty: $shape:ident, |$text:ident| $from_text:expr, |$value:ident| $to_data:expr;)*) => {$(
        impl<'a> Value<'a> for $type {
            const SHAPE: Shape = Shape::$shape;

            #[inline(always)]
            fn from_text($text: &'a str) -> Option<Self> {
                $from_text
            }

            #[inline]
            fn to_data(&self) -> Data<'_> {
                let $value = self;
                $to_data
            }
        }
    )*};
}

macro_rules! integers {
    ($shape:ident: $($type:ty),*) => {
        values! {$(
            $type: $shape, |text| text.parse().ok(),
                |value| (*value).try_into().map_or_else(|_| Data::display(value), Data::$shape);
        )*}
    };
}

integers!(Unsigned: u8, u16, u32, u64, u128, usize);
integers!(Signed: i8, i16, i32, i64, i128, isize);

values! {
    &'a str: Text, |text| Some(text), |value| Data::Text(value);
    String: Text, |text| Some(text.to_owned()), |value| Data::Text(value);
    Cow<'a, str>: Text, |text| Some(text.into()), |value| Data::Text(value);
    f64: Float, |text| text.parse().ok().filter(|it: &f64| it.is_finite()), |value| Data::Float(*value);
    // Through its digits: as an `f64`, `0.1_f32` would print as 0.10000000149.
    f32: Float, |text| text.parse().ok().filter(|it: &f32| it.is_finite()),
        |value| value.to_string().parse().map_or(Data::Null, Data::Float);
    Timestamp: Timestamp, |text| Timestamp::read(text), |value| Data::Timestamp(*value);
    TimeOfDay: TimeOfDay, |text| TimeOfDay::read(text), |value| Data::TimeOfDay(*value);
    Duration: Duration, |text| time::read_duration(text), |value| Data::Duration(*value);
    IpAddr: Text, |text| text.parse().ok(), |value| Data::display(value);
    Ipv4Addr: Text, |text| text.parse().ok(), |value| Data::display(value);
    Ipv6Addr: Text, |text| text.parse().ok(), |value| Data::display(value);
    SocketAddr: Text, |text| text.parse().ok(), |value| Data::display(value);
    Json<'a>: Json, |text| Some(Json::new(text)), |value| Data::Text(value.as_str());
}

impl<'a, T: Value<'a>> Value<'a> for Box<T> {
    const SHAPE: Shape = T::SHAPE;

    fn from_text(text: &'a str) -> Option<Self> {
        T::from_text(text).map(Box::new)
    }

    fn to_data(&self) -> Data<'_> {
        T::to_data(self)
    }

    fn match_at<W: Watch>(
        cursor: &mut Cursor<'a, W>,
        rule: &'static str,
        scan: impl FnOnce(&mut Cursor<'a, W>) -> bool,
    ) -> Option<Self> {
        T::match_at(cursor, rule, scan).map(Box::new)
    }

    fn flatten(&self, key: &'static str, is_main: bool, out: &mut Flatten<'_>) {
        T::flatten(self, key, is_main, out);
    }

    fn kind(&self) -> Option<&'static str> {
        T::kind(self)
    }

    fn has_kind(&self) -> bool {
        T::has_kind(self)
    }

    fn time_field(&self) -> Option<Option<Timestamp>> {
        T::time_field(self)
    }
}
