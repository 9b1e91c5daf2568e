//! Masks each text of a summary and of a test's result.

use std::collections::HashSet;

use foldhash::fast::FixedState;

use super::{Secrets, TestIds, private_keys, replace};
use crate::model::{ErrorMark, Fact, Output, Problem, Step, Summary, TestResult, Unstored};

/// The lines that have no secret, whatever stands around them. Excerpts overlap, so a summary has most lines three times.
type CleanLines = HashSet<String, FixedState>;

impl Secrets {
    /// Masks all but the summary's tests and unconverted values, which are masked as they come.
    ///
    /// The patterns here name every field, so that a new one does not compile until it is thought of.
    pub(crate) fn mask_summary(&self, job: &mut Summary, test_ids: &mut TestIds) {
        job.is_masked_or_shown = Unstored(true);
        if self.are_shown {
            return;
        }
        let Summary {
            source,
            job: name,
            failed_step,
            steps,
            causes,
            problems,
            error_mark,
            see,
            facts,
            output,
            tests: _,
            schema: _,
            part: _,
            system: _,
            format: _,
            outcome: _,
            outcome_stated: _,
            outcome_line: _,
            complete: _,
            exit_code: _,
            started: _,
            seconds: _,
            longest_silence: _,
            overflows: _,
            unconverted: _,
            is_masked_or_shown: _,
        } = job;
        for text in name.iter_mut().chain(failed_step).chain(see).chain([source]) {
            self.mask_in_place(text);
        }
        for Step { name, command, .. } in steps {
            self.mask_in_place(name);
            if let Some(command) = command {
                self.mask_in_place(command);
            }
        }
        let mut clean_lines = CleanLines::default();
        for problem in causes.iter_mut().chain(problems) {
            self.mask_problem(problem, test_ids, &mut clean_lines);
        }
        if let Some(ErrorMark { text, .. }) = error_mark {
            self.mask_in_place(text);
        }
        for fact in facts.values_mut() {
            let texts = match fact {
                Fact::Text(text) => std::slice::from_mut(text),
                Fact::List(items) => items,
            };
            for text in texts {
                self.mask_in_place(text);
            }
        }
        self.mask_output(&mut output.0);
    }

    pub(crate) fn mask_test(&self, test: &mut TestResult, test_ids: &mut TestIds) {
        test_ids.mask(&mut test.id, self);
        if let Some(file) = &mut test.file {
            self.mask_in_place(file);
        }
        if let Some((key_line, excerpt)) = test.details.0.as_deref_mut()
            && !self.are_shown
        {
            let mut lines: Vec<String> = excerpt.split('\n').map(str::to_owned).collect();
            self.mask_excerpt(&mut lines, vec![key_line], &mut CleanLines::default());
            *excerpt = lines.join("\n");
        }
    }

    fn mask_problem(
        &self,
        problem: &mut Problem,
        test_ids: &mut TestIds,
        clean_lines: &mut CleanLines,
    ) {
        let Problem {
            text,
            excerpt,
            test,
            file,
            path,
            code,
            stream,
            line: _,
            first_line: _,
            last_line: _,
            tool: _,
            file_line: _,
            column: _,
            category: _,
            weight: _,
            signature: _,
            repeats: _,
            basis: _,
            lines_cut: _,
        } = problem;
        if let Some(test) = test {
            test_ids.mask(test, self);
        }
        let parts = [file, path, code, stream].into_iter().flatten();
        self.mask_excerpt(excerpt, parts.chain([text]).collect(), clean_lines);
    }

    /// Masks an excerpt, and some texts that were taken from it.
    ///
    /// Such a part may lack the words that give its secret away. Of the line `password: rye is wrong`, the key line's
    /// text is `rye is wrong` if `password: ` was taken for a wrapper's prefix.
    fn mask_excerpt(
        &self,
        excerpt: &mut [String],
        parts: Vec<&mut String>,
        clean_lines: &mut CleanLines,
    ) {
        if excerpt.iter().all(|line| self.is_clean(line, clean_lines)) {
            for part in parts {
                if !self.is_clean(part, clean_lines) {
                    *part = replace(part, &self.find_in_line(part));
                }
            }
            return;
        }
        let lines: Vec<&str> = excerpt.iter().map(String::as_str).collect();
        let secrets = self.find_in_lines(&lines);
        for part in parts {
            let mut spans = self.find_in_line(part);
            for (line, in_line) in lines.iter().zip(&secrets) {
                if !in_line.is_empty()
                    && let Some(start) = line.rfind(part.as_str())
                {
                    let overlapping = in_line
                        .iter()
                        .filter(|span| span.start < start + part.len() && span.end > start);
                    spans.extend(
                        overlapping.map(|span| span.start.saturating_sub(start)..span.end - start),
                    );
                }
            }
            if !spans.is_empty() {
                *part = replace(part, &spans);
            }
        }
        for (line, spans) in excerpt.iter_mut().zip(secrets) {
            if !spans.is_empty() {
                *line = replace(line, &spans);
            }
        }
    }

    fn is_clean(&self, line: &str, clean_lines: &mut CleanLines) -> bool {
        if clean_lines.contains(line) {
            return true;
        }
        let is_clean = !private_keys::may_be_of_a_key(line) && self.find_in_line(line).is_empty();
        if is_clean {
            clean_lines.insert(line.to_owned());
        }
        is_clean
    }

    fn mask_output(&self, output: &mut Output) {
        let lines: Vec<&str> = output.lines.iter().map(|line| line.text.as_str()).collect();
        let secrets = self.find_in_lines(&lines);
        for (line, spans) in output.lines.iter_mut().zip(secrets) {
            if !spans.is_empty() {
                line.text = replace(&line.text, &spans);
            }
        }
    }
}
