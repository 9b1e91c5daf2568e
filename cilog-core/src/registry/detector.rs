//! Holds the start of a log that arrives in chunks, until its format is certain.

use std::borrow::Cow;

use super::{AnyFormat, Registry};
use crate::limits::HEAD_BYTES;

#[derive(Debug, Clone, Default)]
pub(super) struct Detector {
    head: Vec<u8>,
    has_first_line: bool,
}

impl Detector {
    /// Once no later byte can change the format, gives it with all the bytes so far.
    pub(super) fn push<'c>(
        &mut self,
        chunk: &'c [u8],
        is_last: bool,
        registry: &Registry,
    ) -> Option<(AnyFormat, Cow<'c, [u8]>)> {
        let mut head = Cow::Borrowed(chunk);
        if !self.head.is_empty() {
            self.head.extend_from_slice(chunk);
            head = Cow::Owned(std::mem::take(&mut self.head));
        }
        if is_last || head.len() >= HEAD_BYTES {
            return Some((*registry.detect(&head), head));
        }
        if !self.has_first_line && chunk.contains(&b'\n') {
            self.has_first_line = true;
            if let Some(format) = registry.detect_by_first_line(&head) {
                return Some((*format, head));
            }
        }
        self.head = head.into_owned();
        None
    }
}
