//! pest's stack. A parse that never pushes has none.

use super::{Cursor, Watch};
use crate::limits::Limit;

/// Beyond one a byte, a text may hold this many pushes.
const SPARE_FRAMES: usize = 1 << 10;

/// Popping only moves `top`, so that backtracking can move it back.
#[derive(Debug, Default)]
pub(super) struct Stack {
    frames: Vec<Frame>,
    top: Option<usize>,
}

#[derive(Debug, Clone, Copy)]
struct Frame {
    start: usize,
    end: usize,
    below: Option<usize>,
}

impl<W: Watch> Cursor<'_, W> {
    /// A state of the stack to backtrack to.
    pub fn stack_mark(&self) -> (Option<usize>, usize) {
        self.stack.as_ref().map_or((None, 0), |stack| (stack.top, stack.frames.len()))
    }

    /// Always false, so that it can stand behind the `||` of what has failed.
    pub fn stack_rewind(&mut self, (top, frames): (Option<usize>, usize)) -> bool {
        if let Some(stack) = &mut self.stack {
            stack.top = top;
            stack.frames.truncate(frames);
        }
        false
    }

    /// Pushes the text from `start` to here.
    pub fn push(&mut self, start: usize) -> bool {
        let stack = self.stack.get_or_insert_default();
        if stack.frames.len() > self.text.len() + SPARE_FRAMES {
            self.limit = self.limit.or(Some(Limit::Work));
            return false;
        }
        let below = stack.top.replace(stack.frames.len());
        stack.frames.push(Frame { start, end: self.pos, below });
        true
    }

    /// `PEEK`
    pub fn match_top(&mut self) -> bool {
        let top = self.frames().next();
        top.is_some() && self.match_frames(top) || self.expected(WORDS)
    }

    /// `DROP`
    pub fn drop_top(&mut self) -> bool {
        let Some(top) = self.frames().next() else { return self.expected(WORDS) };
        if let Some(stack) = &mut self.stack {
            stack.top = top.below;
        }
        self.match_frames([])
    }

    /// `PEEK_ALL`
    pub fn match_stack(&mut self) -> bool {
        let frames = self.all_frames();
        self.match_frames(frames) || self.expected(WORDS)
    }

    /// Always true.
    pub fn drop_stack(&mut self) -> bool {
        if let Some(stack) = &mut self.stack {
            stack.top = None;
        }
        true
    }

    /// `PEEK[start..end]`
    pub fn match_slice(&mut self, start: i32, end: Option<i32>) -> bool {
        let mut frames = self.all_frames();
        frames.reverse();
        let len = frames.len();
        let index = |index: i32| match usize::try_from(index) {
            Ok(index) => (index <= len).then_some(index),
            Err(_) => len.checked_sub(index.unsigned_abs() as usize),
        };
        let wanted = index(start).zip(end.map_or(Some(len), index));
        wanted
            .is_some_and(|(start, end)| self.match_frames(frames.into_iter().take(end).skip(start)))
            || self.expected(WORDS)
    }

    /// From the top down.
    fn frames(&self) -> impl Iterator<Item = Frame> {
        let frame = |index: Option<usize>| Some(self.stack.as_ref()?.frames[index?]);
        std::iter::successors(frame(self.stack_mark().0), move |above| frame(above.below))
    }

    fn all_frames(&mut self) -> Vec<Frame> {
        let frames: Vec<_> = self.frames().take_while(|_| self.limit.is_none()).collect();
        self.spend(frames.len());
        frames
    }

    /// Counts as work even where it takes nothing, which ends a loop that makes no headway.
    fn match_frames(&mut self, frames: impl IntoIterator<Item = Frame>) -> bool {
        self.spend(1);
        let text = self.text.as_bytes();
        self.limit.is_none()
            && frames.into_iter().all(|Frame { start, end, .. }| {
                let pairs = text[start..end].iter().zip(&text[self.pos..]);
                let same = pairs.take_while(|(pushed, next)| pushed == next).count();
                self.spend(same);
                let matches = same == end - start;
                self.pos += if matches { same } else { 0 };
                matches
            })
    }
}

const WORDS: &str = "the text on the stack";
