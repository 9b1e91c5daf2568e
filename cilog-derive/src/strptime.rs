//! `#[cilog(format = "..")]`: a time in the spelling that its field states.

use quote::quote_spanned;
use syn::{Expr, LitStr};

/// What stands in for a `with` function.
pub(crate) fn converter(format: &LitStr) -> Expr {
    Expr::Verbatim(if cfg!(feature = "strptime") {
        quote_spanned!(format.span()=> |__text| __engine::strptime(__text, #format))
    } else {
        quote_spanned!(format.span()=> |_| None)
    })
}

#[cfg(not(feature = "strptime"))]
pub(crate) fn fault(_: &str, _: bool) -> Option<String> {
    Some(
        "`format` needs the feature `strptime` of `cilog-core`; turn it on in Cargo.toml"
            .to_owned(),
    )
}

#[cfg(not(feature = "strptime"))]
pub(crate) fn fault_in(_: &str, _: &str) -> Option<String> {
    None
}

/// Why no text can be read with `format`. It is tried on a time that it has written itself.
#[cfg(feature = "strptime")]
pub(crate) fn fault(format: &str, needs_date: bool) -> Option<String> {
    use jiff::fmt::strtime;

    let time = jiff::Timestamp::constant(1_735_787_045, 6).to_zoned(jiff::tz::TimeZone::UTC);
    let read = strtime::format(format, &time).and_then(|written| strtime::parse(format, written));
    match read {
        Err(error) => Some(format!("no time can be read with this format: {error}")),
        Ok(parts) if needs_date && parts.to_timestamp().is_err() && parts.to_datetime().is_err() => {
            Some("a `Timestamp` needs a year, a month and a day, which this format lacks; add them, or make it a `TimeOfDay`".to_owned())
        }
        Ok(parts) if !needs_date && parts.hour().is_none() => {
            Some("a `TimeOfDay` needs an hour, which this format lacks; add `%H`".to_owned())
        }
        Ok(_) => None,
    }
}

/// Why `text` does not fit `format`.
#[cfg(feature = "strptime")]
pub(crate) fn fault_in(text: &str, format: &str) -> Option<String> {
    jiff::fmt::strtime::parse(format, text).err().map(|error| error.to_string())
}
