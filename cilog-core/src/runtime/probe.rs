//! What derived code keeps for the comparison with pest's own parsers. Without the feature `reference`, that is nothing.

/// Runs a record whose shape alone is known.
#[derive(Debug)]
pub struct Probe {
    #[cfg(feature = "reference")]
    pub observe: fn(&str) -> reference::Observed,
    #[cfg(feature = "reference")]
    pub type_name: fn() -> &'static str,
}

#[cfg(feature = "reference")]
pub(super) mod reference {
    use crate::runtime::Capture;

    /// What `#[derive(Format)]` keeps of its grammar.
    #[derive(Debug)]
    pub struct Reference {
        /// Runs pest's parser for a rule on the start of a text. Nothing if there is no such rule.
        pub parse: fn(rule: &str, text: &str) -> Option<Option<Node>>,
        pub examples: &'static [Example],
    }

    /// An `/// example:` of the grammar.
    #[derive(Debug)]
    pub struct Example {
        pub rule: &'static str,
        pub place: &'static str,
        pub text: &'static str,
        /// Whether its rule allows warnings.
        pub may_not_convert: bool,
        /// How much of a text the derive's recogniser for the rule takes.
        pub prefix: fn(&str) -> Option<usize>,
    }

    /// A pair of pest's, without the type of its grammar's rules.
    #[derive(Debug, Clone, PartialEq, Eq)]
    pub struct Node {
        pub rule: &'static str,
        pub start: usize,
        pub end: usize,
        pub children: Vec<Node>,
    }

    /// What a record's parser made of the start of a text.
    #[derive(Debug)]
    pub struct Observed {
        pub(crate) fast: Option<Match>,
        pub(crate) noting: Option<Match>,
        pub(crate) captures: Vec<Capture>,
        pub(crate) first_bad_value: Option<Capture>,
        pub(crate) too_deep: bool,
    }

    #[derive(Debug, PartialEq)]
    pub(crate) struct Match {
        pub(crate) end: usize,
        pub(crate) kind: Option<(&'static str, (usize, usize))>,
        pub(crate) json: String,
    }
}
