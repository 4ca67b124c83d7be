//! Doing numbered jobs on several threads, with results that do not depend on the threads.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use anyhow::Result;

/// Does jobs `0..count`, up to and including the first whose result `is_last`, and gives those
/// results in order. Later jobs that had already begun are thrown away.
pub fn run<T: Send>(
    count: usize,
    threads: usize,
    job: impl Fn(usize) -> Result<T> + Sync,
    is_last: impl Fn(&T) -> bool + Sync,
) -> Result<Vec<T>> {
    let next_job = AtomicUsize::new(0);
    // No job from this one on is wanted. An error ends the run just as a last result does.
    let end = AtomicUsize::new(count);
    let shares = on_threads(threads.min(count), || {
        let mut done = Vec::new();
        loop {
            let index = next_job.fetch_add(1, Relaxed);
            if index >= end.load(Relaxed) {
                return done;
            }
            let result = job(index);
            if result.is_err() || result.as_ref().is_ok_and(&is_last) {
                end.fetch_min(index + 1, Relaxed);
            }
            done.push((index, result));
        }
    });
    let in_order: BTreeMap<usize, Result<T>> = shares.into_iter().flatten().collect();
    in_order.into_values().take(end.into_inner()).collect()
}

/// Calls `work` once on each of up to `threads` threads, this one included. If the machine refuses
/// a thread, the others do its share.
fn on_threads<T: Send>(threads: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
    thread::scope(|scope| {
        let mut helpers = Vec::new();
        for _ in 1..threads {
            if let Ok(helper) = thread::Builder::new().spawn_scoped(scope, &work) {
                helpers.push(helper);
            }
        }
        let mut results = vec![work()];
        for helper in helpers {
            results.push(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    })
}

#[test]
fn results_stop_at_the_same_job_on_any_number_of_threads() {
    for threads in [1, 2, 16] {
        let results = run(100, threads, Ok, |&index| index % 7 == 5).unwrap();
        assert_eq!(results, [0, 1, 2, 3, 4, 5]);
    }
}
