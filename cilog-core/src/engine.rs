//! The one door through which derived code and cilog's other crates reach the core's insides.
//!
//! Nothing here is public API: any release can change it. No module of the core imports from it.

#![allow(missing_docs)]

pub use crate::record::{
    Acc, ByDebug, ByDisplay, ByValue, Converted, Field, Flatten, Foreign, ForeignList,
    ForeignShape, List, Object, ShapeOf,
};
pub use crate::runtime::{
    Body, Capture, Cursor, FieldShape, Mark, Marks, Notes, Probe, RecordShape, Shape, Site,
    VariantShape, Watch, check_alone, check_field, drop_matches, is_derived_from, refuse,
};
pub use crate::time::Stamps;
#[cfg(feature = "strptime")]
pub use crate::time::{Strptime, strptime};
pub use crate::{__if_reference as if_reference, __probe as probe};
#[cfg(feature = "formats")]
pub use crate::{
    analysis::{MeaningWatcher, Told},
    deferred::Task,
    format::{AnyRunLayout, CloneOf, Driver, FormatRules, NoClone, Untyped, UntypedKind, drive},
    job::State,
    matches::{Meanings, Scan},
    recognise::{LineWatcher, TriedLine},
    text::{Cleaning, DropRule, Framer, Layout, LineRule, Phase, Piece},
    tokens::{Token, TokenKind, tokenize},
    tools::{AnyTool, Clue},
};

#[cfg(feature = "reference")]
pub mod reference {
    pub use pest;

    pub use crate::reference::{Outcome, compare, observe, tree};
    pub use crate::runtime::{Example, Node, Observed, Reference};
}

/// Gives `record = Line` its lifetime, if it has one: `fn(&'a ()) -> Line` returns `Line<'a>`.
pub trait Returns {
    type Output;
}

impl<A, R> Returns for fn(A) -> R {
    type Output = R;
}

// The parts of derived code that exist only with the feature `reference`. Macros decide, because
// one build of the derive can serve this crate both with and without it.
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
