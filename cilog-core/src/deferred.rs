//! Work that can wait. The core starts no thread, but a caller that has some can do this work on them.

use std::collections::VecDeque;
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

/// A result that is worked out by whoever comes first: a thread that runs its [`Task`], or the one that takes it.
struct Deferred<T>(Arc<Mutex<Stage<T>>>);

enum Stage<T> {
    Waiting(Box<dyn FnOnce() -> T + Send>),
    Done(T),
    /// The result has been taken, or the work has panicked.
    Gone,
}

impl<T> Stage<T> {
    fn work(&mut self) {
        *self = match std::mem::replace(self, Self::Gone) {
            Self::Waiting(work) => Self::Done(work()),
            other => other,
        };
    }
}

impl<T: Send + 'static> Deferred<T> {
    fn new(work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self(Arc::new(Mutex::new(Stage::Waiting(Box::new(work)))))
    }

    fn task(&self) -> Task {
        let stage = Arc::downgrade(&self.0);
        Task(Arc::new(move || {
            if let Some(stage) = stage.upgrade() {
                Self(stage).work_unless_begun();
            }
        }))
    }

    fn is_done(&self) -> bool {
        self.0.try_lock().is_ok_and(|stage| matches!(*stage, Stage::Done(_)))
    }

    /// Does the work here, unless another thread is at it.
    fn work_unless_begun(&self) {
        if let Ok(mut stage) = self.0.try_lock() {
            stage.work();
        }
    }

    /// Does the work, or waits for the thread that is at it.
    fn take(self) -> T {
        let mut stage = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        stage.work();
        match std::mem::replace(&mut *stage, Stage::Gone) {
            Stage::Done(result) => result,
            _ => panic!("a task has panicked on another thread"),
        }
    }
}

/// A part of the work on a log, which any thread can run. One that is dropped is done later, by the summarizer itself.
#[derive(Clone)]
pub struct Task(Arc<dyn Fn() + Send + Sync>);

impl Task {
    /// Does the work, unless it has been begun elsewhere.
    pub fn run(self) {
        (self.0)();
    }
}

impl fmt::Debug for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Task")
    }
}

/// Results that are taken in the order in which their work was given.
pub(crate) struct Queue<T> {
    waiting: VecDeque<Deferred<T>>,
}

impl<T> Default for Queue<T> {
    fn default() -> Self {
        Self { waiting: VecDeque::new() }
    }
}

/// A copy has all the work done.
impl<T: Clone> Clone for Queue<T> {
    fn clone(&self) -> Self {
        let copy = |deferred: &Deferred<T>| {
            let mut stage = deferred.0.lock().unwrap_or_else(PoisonError::into_inner);
            stage.work();
            let copy = if let Stage::Done(result) = &*stage {
                Stage::Done(result.clone())
            } else {
                Stage::Gone
            };
            Deferred(Arc::new(Mutex::new(copy)))
        };
        Self { waiting: self.waiting.iter().map(copy).collect() }
    }
}

impl<T: Send + 'static> Queue<T> {
    pub(crate) fn push(&mut self, work: impl FnOnce() -> T + Send + 'static) -> Task {
        let deferred = Deferred::new(work);
        let task = deferred.task();
        self.waiting.push_back(deferred);
        task
    }

    /// The oldest result, if it is ready or if more than `most_waiting` would be left.
    pub(crate) fn pop(&mut self, most_waiting: usize) -> Option<T> {
        let oldest = self.waiting.front()?;
        if self.waiting.len() <= most_waiting && !oldest.is_done() {
            return None;
        }
        // While another thread is at the oldest, this one does the later work.
        for deferred in &self.waiting {
            if oldest.is_done() {
                break;
            }
            deferred.work_unless_begun();
        }
        self.waiting.pop_front().map(Deferred::take)
    }
}
