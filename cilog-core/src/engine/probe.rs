//! The parts of derived code that exist only with the feature `reference`.
//!
//! Macros decide, because one build of the derive can serve this crate both with and without it.

pub use crate::{__if_reference as if_reference, __probe as probe};

/// Runs a record whose shape alone is known.
#[derive(Debug)]
pub struct Probe {
    #[cfg(feature = "reference")]
    pub observe: fn(&str) -> super::reference::Observed,
    #[cfg(feature = "reference")]
    pub type_name: fn() -> &'static str,
}

#[cfg(feature = "reference")]
mod macros {
    #[doc(hidden)]
    #[macro_export]
    macro_rules! __if_reference {
        ($($code:tt)*) => { $($code)* };
    }

    #[doc(hidden)]
    #[macro_export]
    macro_rules! __probe {
        ($record:ty) => {
            $crate::engine::Probe {
                observe: |text| $crate::engine::reference::observe::<$record>(text),
                type_name: ::core::any::type_name::<$record>,
            }
        };
    }
}

#[cfg(not(feature = "reference"))]
mod macros {
    #[doc(hidden)]
    #[macro_export]
    macro_rules! __if_reference {
        ($($code:tt)*) => {};
    }

    #[doc(hidden)]
    #[macro_export]
    macro_rules! __probe {
        ($record:ty) => {
            $crate::engine::Probe {}
        };
    }
}
