//! A pipeline's stages, and the places at which it may have failed.

use std::collections::VecDeque;

use cilog_core::limits::OPEN_STEPS;
use cilog_core::{Job, Outcome, Record, StepId, Suspect, Value};

use super::parallel::Parallel;
use crate::{BuildResult, Message};

/// A scripted pipeline may run this many scripts in its `finally`, after the one that failed.
const TIDYING_SCRIPTS: usize = 3;

#[derive(Record)]
#[cilog(grammar = "jenkins.pest")]
#[derive(Clone)]
struct DownstreamError;

/// The latest `[Pipeline]` line, which tells whose text follows.
#[derive(Default, Clone, Copy, PartialEq)]
enum Node {
    #[default]
    Other,
    Script,
    Echo,
    Unstable,
    BlockClose,
    End,
}

#[derive(Clone, Copy, PartialEq)]
enum Thrown {
    Other,
    Exit(i64),
}

#[derive(Clone, Default)]
pub(super) struct Pipeline {
    node: Node,
    is_declarative: bool,
    /// The open stages, and the depth of the one whose `post` section is running.
    open: Vec<StepId>,
    post_depth: Option<usize>,
    parallel: Option<Parallel>,
    /// The last stage that ran, and the one before it, in case it proves to be skipped.
    ran: [Option<StepId>; 2],
    /// The ends of the latest scripts outside `post`, and of the last one inside.
    scripts: VecDeque<Suspect>,
    post_script: Option<Suspect>,
    /// The error since the last `[Pipeline]` line. After the end, it is the one that ended the pipeline.
    thrown: Option<(Thrown, String)>,
    caught: Option<(Suspect, Thrown)>,
    /// Whether the `catchError` that is ending has worsened the result, and whether that of `caught` has.
    is_setting_result: bool,
    has_caught_set_result: bool,
    /// The end of the last script before a test report.
    reported_tests: Option<Suspect>,
    post_failure: Option<PostFailure>,
    interrupted: Option<(Suspect, Option<StepId>)>,
    is_out_of_time: bool,
}

#[derive(Clone)]
struct PostFailure {
    stage: Option<StepId>,
    script: Option<Suspect>,
    /// Its exception's first line, once that has come.
    text: Option<String>,
}

impl Pipeline {
    pub(super) fn has_ended(&self) -> bool {
        self.node == Node::End
    }

    pub(super) fn is_in_script(&self) -> bool {
        self.node == Node::Script
    }

    pub(super) fn is_out_of_time(&self) -> bool {
        self.is_out_of_time
    }

    pub(super) fn record(&mut self, message: &Message<'_>, job: &mut Job<'_>) {
        let text = job.text();
        if let Some(failure) = &mut self.post_failure {
            failure.text.get_or_insert_with(|| text.to_owned());
        }
        let is_jenkinss = matches!(self.node, Node::BlockClose | Node::End);
        match *message {
            Message::PipelineStart | Message::BlockStart => self.enter(Node::Other, job),
            Message::PipelineEnd => self.enter(Node::End, job),
            Message::BlockClose => self.enter(Node::BlockClose, job),
            Message::Step { function, .. } => self.start_step(function, job),
            Message::BlockEnd { function } => self.end_block(function, job),
            Message::StageStart { name } => self.start_stage(name, job),
            Message::BranchStart { name } => {
                if let Some(parallel) = &mut self.parallel {
                    parallel.start(name, false, job);
                }
            }
            Message::StageSkipped { name, .. } => self.skip_stage(name, job),
            Message::BranchFailed { name } => {
                if let Some(branch) = self.parallel.as_mut().and_then(|it| it.fail(name, job)) {
                    self.ran[0] = Some(branch);
                    self.add_script(job.suspect(branch));
                }
            }
            Message::PostStage => {
                self.enter(Node::Other, job);
                self.is_declarative = true;
                let depth = self.parallel.is_none().then_some(self.open.len());
                self.post_depth = self.post_depth.or(depth);
            }
            Message::PostFailed { condition } => {
                self.enter(Node::Other, job);
                let follows_failure = ["failure", "unsuccessful", "aborted"].contains(&condition);
                if !follows_failure && self.post_failure.is_none() {
                    let (stage, script) = (self.stage(), self.post_script);
                    self.post_failure = Some(PostFailure { stage, script, text: None });
                }
            }
            Message::Retrying if is_jenkinss => {
                self.scripts.clear();
                self.interrupted = None;
                job.forgive();
            }
            Message::ResultSet { .. } => self.is_setting_result = true,
            Message::DownstreamFailed => job.error(text),
            Message::Text(_) if self.has_ended() && DownstreamError::from_text(text).is_some() => {
                self.throw(Thrown::Other, text, job);
                job.exit_line(text);
            }
            Message::Cancelling => {
                self.is_out_of_time = true;
                job.error(text);
                self.interrupted = None;
                self.stop(job);
            }
            Message::Exited { exit_code } => {
                self.throw(Thrown::Exit(exit_code), "", job);
                job.exit_line(text);
            }
            Message::Error { message } if is_jenkinss => {
                self.throw(Thrown::Other, message, job);
                job.error(text);
            }
            Message::Exception if is_jenkinss => {
                self.throw(Thrown::Other, text, job);
                job.output(text);
            }
            _ if self.node == Node::Unstable => {
                job.error(text);
                self.caught = self.caught.or(Some((job.suspect(self.stage()), Thrown::Other)));
                self.node = Node::Other;
            }
            // A `post` section's own words are farewells.
            _ if self.node == Node::Echo && self.post_depth.is_some() => {}
            Message::Phase => {}
            _ => job.output(text),
        }
    }

    fn stage(&self) -> Option<StepId> {
        self.open.last().copied()
    }

    fn throw(&mut self, thrown: Thrown, text: &str, job: &Job<'_>) {
        let text = if text.is_empty() { job.text().trim_start_matches("ERROR: ") } else { text };
        if self.thrown.as_ref().is_none_or(|(known, _)| *known == Thrown::Other && thrown != *known)
        {
            self.thrown = Some((thrown, text.to_owned()));
        }
    }

    fn enter(&mut self, node: Node, job: &mut Job<'_>) {
        (self.thrown, self.is_setting_result) = (None, false);
        if std::mem::replace(&mut self.node, node) == Node::Script && self.parallel.is_none() {
            let script = job.suspect(self.stage());
            match self.post_depth {
                Some(_) => self.post_script = Some(script),
                None => self.add_script(script),
            }
        }
    }

    fn add_script(&mut self, script: Suspect) {
        self.scripts.drain(..usize::from(self.scripts.len() == OPEN_STEPS));
        self.scripts.push_back(script);
    }

    fn start_step(&mut self, function: &str, job: &mut Job<'_>) {
        let node = match function {
            "sh" | "bat" | "powershell" | "pwsh" => Node::Script,
            "echo" => Node::Echo,
            "unstable" => Node::Unstable,
            _ => Node::Other,
        };
        self.enter(node, job);
        if function == "junit" && self.caught.is_some() {
            self.reported_tests = self.scripts.back().copied();
        }
        match (function, &mut self.parallel) {
            ("parallel", Some(outer)) => outer.inner += 1,
            ("parallel", None) => {
                self.parallel = Some(Parallel::new(self.stage(), self.open.len()))
            }
            _ => {}
        }
    }

    fn end_block(&mut self, function: &str, job: &mut Job<'_>) {
        match (function, &mut self.parallel) {
            ("catchError" | "warnError", parallel) if self.post_depth.is_none() => {
                if let Some((thrown, _)) = self.thrown {
                    let script = self
                        .scripts
                        .back()
                        .filter(|_| parallel.is_none() && thrown != Thrown::Other);
                    let place =
                        script.copied().unwrap_or_else(|| job.suspect(self.open.last().copied()));
                    if self.caught.is_none()
                        || (self.is_setting_result && !self.has_caught_set_result)
                    {
                        self.caught = Some((place, thrown));
                        self.has_caught_set_result = self.is_setting_result;
                    }
                    job.mark_step(self.stage(), Outcome::Failure);
                }
            }
            ("parallel", Some(outer)) if outer.inner > 0 => outer.inner -= 1,
            ("parallel", _) => {
                if let Some(parallel) = self.parallel.take() {
                    if !parallel.has_failed
                        && self.ran[0] == parallel.stage
                        && self.post_depth.is_none()
                    {
                        self.add_script(job.suspect(parallel.stage));
                    }
                    parallel.end(job);
                }
            }
            ("stage", None) => {
                job.end_step(self.open.pop());
                self.post_depth.take_if(|depth| *depth > self.open.len());
            }
            _ => {}
        }
        self.enter(Node::Other, job);
    }

    fn start_stage(&mut self, name: &str, job: &mut Job<'_>) {
        self.is_declarative |= name.starts_with("Declarative: ");
        if let Some(parallel) = &mut self.parallel {
            return parallel.start(name, true, job);
        }
        self.open.drain(..usize::from(self.open.len() == OPEN_STEPS));
        self.open.push(job.start_step_at(self.open.len(), name));
        if name == "Declarative: Post Actions" {
            self.post_depth = self.post_depth.or(Some(self.open.len()));
        } else if self.post_depth.is_none() {
            self.ran = [self.stage(), self.ran[0]];
        }
    }

    fn skip_stage(&mut self, name: &str, job: &mut Job<'_>) {
        self.is_declarative = true;
        if let Some(parallel) = &mut self.parallel {
            parallel.skip(name, job);
        } else if self.ran[0] == self.stage() {
            job.mark_step(self.stage(), Outcome::Skipped);
            self.ran = [self.ran[1]; 2];
        }
    }

    /// A script may catch an interrupt and go on, so the place of the first is kept.
    pub(super) fn stop(&mut self, job: &mut Job<'_>) {
        let stage = self.stage().or(self.ran[0]);
        self.interrupted = self.interrupted.or(Some((job.suspect(stage), stage)));
    }

    pub(super) fn blame(&mut self, result: BuildResult, outcome: Outcome, job: &mut Job<'_>) {
        let thrown =
            self.thrown.as_ref().filter(|_| self.has_ended() && result != BuildResult::Unstable);
        let is_thrown = |failure: &&PostFailure| {
            thrown.zip(failure.text.as_ref()).is_some_and(|((_, end), text)| text.ends_with(end))
        };
        let in_post = self.post_failure.as_ref().filter(is_thrown);
        let last_scripts = |count| self.scripts.iter().rev().take(count).rev().copied().collect();
        let thrown = thrown.map(|(thrown, _)| *thrown);
        // A `catchError` that is silent may have left the result alone. Failed tests then explain an unstable build.
        let is_in_doubt = result == BuildResult::Unstable && !self.has_caught_set_result;
        let later_tests = self
            .reported_tests
            .filter(|script| is_in_doubt && self.caught.is_some_and(|(place, _)| place != *script));
        let suspects: Vec<_> = match (thrown, self.caught) {
            _ if outcome != Outcome::Failure => {
                let here = (job.suspect(self.ran[0]), self.ran[0]);
                let (place, stage) = self.interrupted.unwrap_or(here);
                if let Some(stage) = stage {
                    job.forgive_before(stage);
                }
                vec![place]
            }
            (Some(Thrown::Other), _) => {
                vec![job.suspect(in_post.map_or(self.ran[0], |it| it.stage))]
            }
            (Some(_), _) => match in_post.and_then(|it| it.script) {
                Some(script) => vec![script],
                None => last_scripts(1 + if self.is_declarative { 0 } else { TIDYING_SCRIPTS }),
            },
            (None, Some((place, _))) => [Some(place), later_tests].into_iter().flatten().collect(),
            // A test report or the pipeline itself has set the result.
            (None, None) => last_scripts(OPEN_STEPS),
        };
        job.blame(suspects);
        let caught = self
            .caught
            .filter(|_| outcome == Outcome::Failure && later_tests.is_none())
            .map(|(_, thrown)| thrown);
        if let Some(Thrown::Exit(code)) = thrown.or(caught) {
            job.exit_code(code);
        }
    }
}
