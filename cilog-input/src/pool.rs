//! Threads that work ahead, while their results are taken in order.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, Sender, SyncSender, TryRecvError, channel, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::{io, thread};

use crate::event::Take;

/// A task waits when this many of its results have not been taken. That bounds memory.
const RESULTS_AHEAD: usize = 8;

/// So many tasks for each thread are enough to keep it busy.
const TASKS_WAITING: usize = 4;

type Work<'env> = Box<dyn FnOnce(&Pool<'env>) + Send + 'env>;

/// Work that any one thread can claim.
struct Task<'env>(Mutex<Option<Work<'env>>>);

pub(crate) struct Pool<'env> {
    /// `None` ends a thread.
    tasks: Sender<Option<Arc<Task<'env>>>>,
    unclaimed: AtomicUsize,
    pub(crate) threads: usize,
}

impl<'env> Pool<'env> {
    /// Runs `main` beside that many more threads, or as many as the system gives.
    pub(crate) fn scope<R>(threads: usize, main: impl FnOnce(&Self) -> R) -> R {
        let (tasks, queue) = channel();
        let (pool, queue) = (&std::sync::OnceLock::<Self>::new(), &Mutex::new(queue));
        let next = move || queue.lock().unwrap_or_else(PoisonError::into_inner).recv().ok()?;
        // A thread outlives a panic, since the others may wait for the tasks after that one.
        let work = move || {
            let run =
                |task: Arc<_>| catch_unwind(AssertUnwindSafe(|| pool.wait().run(&task))).err();
            if let Some(panic) = std::iter::from_fn(next).filter_map(run).last() {
                resume_unwind(panic);
            }
        };
        thread::scope(|scope| {
            let spawned =
                (0..threads).flat_map(|_| thread::Builder::new().spawn_scoped(scope, work));
            let threads = spawned.count();
            let pool = Closing(pool.get_or_init(|| Self { tasks, unclaimed: 0.into(), threads }));
            main(pool.0)
        })
    }

    /// How many tasks wait for a thread.
    pub(crate) fn unclaimed(&self) -> usize {
        self.unclaimed.load(Relaxed)
    }

    /// Runs work whose result nobody waits for here. If all threads are busy, it runs at once.
    pub(crate) fn spawn(&self, work: impl FnOnce() + Send + 'env) {
        if self.unclaimed() > TASKS_WAITING * self.threads {
            work();
        } else {
            self.queue(Box::new(|_| work()));
        }
    }

    fn queue(&self, work: Work<'env>) -> Arc<Task<'env>> {
        let task = Arc::new(Task(Mutex::new(Some(work))));
        self.unclaimed.fetch_add(1, Relaxed);
        _ = self.tasks.send(Some(Arc::clone(&task)));
        task
    }

    fn claim(&self, task: &Task<'env>) -> Option<Work<'env>> {
        let work = task.0.lock().unwrap_or_else(PoisonError::into_inner).take();
        work.inspect(|_| _ = self.unclaimed.fetch_sub(1, Relaxed))
    }

    /// False if another thread has claimed it.
    fn run(&self, task: &Task<'env>) -> bool {
        self.claim(task).map(|work| work(self)).is_some()
    }
}

struct Closing<'p, 'env>(&'p Pool<'env>);

impl Drop for Closing<'_, '_> {
    fn drop(&mut self) {
        for _ in 0..self.0.threads {
            _ = self.0.tasks.send(None);
        }
    }
}

/// Some tasks, whose results are taken in the order that they were started in. Dropping it cancels them.
pub(crate) struct InOrder<'p, 'env, T> {
    pool: &'p Pool<'env>,
    started: VecDeque<(Arc<Task<'env>>, Receiver<T>)>,
    /// Whether the taker works while it waits. It must if the other threads can be waiting for it.
    helps: bool,
}

impl<'p, 'env, T: Send + 'env> InOrder<'p, 'env, T> {
    /// Where the taker `helps`, each task has one result.
    pub(crate) fn new(pool: &'p Pool<'env>, helps: bool) -> Self {
        Self { pool, started: VecDeque::new(), helps }
    }

    pub(crate) fn start(&mut self, work: impl FnOnce(&Pool<'env>, SyncSender<T>) + Send + 'env) {
        let (sender, results) = sync_channel(RESULTS_AHEAD);
        let task = self.pool.queue(Box::new(|pool| work(pool, sender)));
        self.started.push_back((task, results));
    }

    /// Adds a result that the taker has worked out itself.
    pub(crate) fn add(&mut self, result: T) {
        let (sender, results) = sync_channel(1);
        _ = sender.send(result);
        self.started.push_back((Arc::new(Task(Mutex::new(None))), results));
    }

    /// Takes the results that are ready, and waits for more until at most `ahead` tasks are left.
    pub(crate) fn take(&mut self, ahead: usize, take: &mut Take<'_, T>) -> io::Result<()> {
        while let Some((_, oldest)) = self.started.front() {
            let result = match oldest.try_recv() {
                Err(TryRecvError::Empty) if self.started.len() <= ahead => break,
                Err(TryRecvError::Empty) if self.helps && self.help() => continue,
                ready => ready.or_else(|_| oldest.recv()),
            };
            match result {
                Ok(result) => take(result)?,
                Err(_) => _ = self.started.pop_front(),
            }
        }
        Ok(())
    }

    fn help(&self) -> bool {
        self.started.iter().any(|(task, _)| self.pool.run(task))
    }
}

impl<T> Drop for InOrder<'_, '_, T> {
    fn drop(&mut self) {
        for (task, _) in &self.started {
            drop(self.pool.claim(task));
        }
    }
}
