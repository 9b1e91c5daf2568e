//! Every line of a job, for a caller who wants to read the log itself.

use crate::model::OutputLine;
use crate::output::last_drawn;

/// The lines that have been read and not taken yet, in order.
#[derive(Debug, Clone, Default)]
pub(crate) struct Listing {
    lines: Vec<OutputLine>,
    /// The last line whose text the format has given as the job's own.
    given_until: usize,
}

impl Listing {
    /// A line that the format does not give as the job's own shows what its kind of record matched.
    #[cold]
    pub(crate) fn add_record(
        &mut self,
        (first, last): (usize, usize),
        record: &str,
        kind_start: usize,
    ) {
        let prefix = record.get(..kind_start).filter(|prefix| !prefix.contains('\n'));
        let text = &record[prefix.map_or(0, str::len)..];
        for (number, text) in (first..=last).zip(text.split('\n')) {
            self.lines.push(OutputLine { number, text: last_drawn(text).to_owned() });
        }
    }

    #[cold]
    pub(super) fn give(&mut self, number: usize, text: &str) {
        if number > self.given_until
            && let Ok(index) = self.lines.binary_search_by_key(&number, |line| line.number)
        {
            last_drawn(text).clone_into(&mut self.lines[index].text);
            self.given_until = number;
        }
    }

    pub(crate) fn take(&mut self) -> Vec<OutputLine> {
        std::mem::take(&mut self.lines)
    }
}
