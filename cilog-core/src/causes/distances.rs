//! How far apart lines may be, in lines, and still be taken to explain one another. All were tuned on real logs.

/// A likely error this close before a job's last words is what the job died of. More would blame
/// errors that the job survived; less would miss one that a stack or a usage text follows.
pub(super) const FATAL_ERROR: usize = 30;

/// The same, for a warning or a line that only has the words of an error. Ordinary output is full of those.
pub(super) const FATAL_WORDS: usize = 12;

/// Likely errors this close together are one cascade, whose first is the cause. More would reach back
/// to an unrelated error; less would blame a consequence.
pub(super) const WITHIN_CASCADE: usize = 16;

/// The same, for lines that only have the words of an error.
pub(super) const WITHIN_CASCADE_OF_WORDS: usize = 8;

/// A cascade is followed back this far. More would walk through a job's usual noise to its start; less
/// would stop in the middle of a long cascade.
pub(super) const CASCADE_LENGTH: usize = 60;

/// Echoes this close together are one ending, so the last words are those before the first. More would
/// skip real output between two failures; less would take a build driver's chatter for the last words.
pub(super) const BETWEEN_ECHOES: usize = 8;

/// The last words are sought this far back, past blank lines and noise. More keeps more lines in
/// memory; less leaves a job with a long farewell without any.
pub(super) const LAST_WORDS: usize = 60;

/// A retry, or a script's word that it goes on, clears what failed this close before it. More would
/// clear an unrelated error; less would miss one that a few lines of detail follow.
pub(super) const RETRY: usize = 6;

/// A cause without a category takes that of a tool's echo this close after it. More would take that of
/// another command; less would miss a runner's tally below a long stack.
pub(super) const CATEGORY: usize = 40;
