//! JSON that is embedded in a log.

use std::fmt;

/// Embedded JSON. It borrows its text, and nothing checks or decodes that until asked.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Json<'a>(&'a str);

impl<'a> Json<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self(text)
    }

    /// The text, as the log has it.
    pub fn as_str(&self) -> &'a str {
        self.0
    }

    /// Decodes the value that the text begins with. Needs the feature `json`.
    ///
    /// # Errors
    ///
    /// When the text is not JSON, is cut off, nests deeper than 128 levels, or does not fit `T`.
    ///
    /// ```
    /// use cilog_core::{Json, Value};
    ///
    /// let json = Json::from_text("[1, 2]").unwrap();
    /// assert_eq!(json.decode::<Vec<u8>>()?, [1, 2]);
    /// # Ok::<(), serde_json::Error>(())
    /// ```
    #[cfg(feature = "json")]
    pub fn decode<T: serde::Deserialize<'a>>(&self) -> Result<T, serde_json::Error> {
        T::deserialize(&mut serde_json::Deserializer::from_str(self.0))
    }
}

impl fmt::Display for Json<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}
