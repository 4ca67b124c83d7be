//! Doing numbered jobs on several threads, with results that do not depend on the threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::Result;

/// Does jobs `0..count`, up to and including the first whose result `is_last`, and gives those
/// results in order. Later jobs that had already begun are thrown away.
pub fn run<T: Send>(
    count: usize,
    threads: usize,
    job: impl Fn(usize) -> Result<T> + Sync,
    is_last: impl Fn(&T) -> bool + Sync,
) -> Result<Vec<T>> {
    let (next, end) = (AtomicUsize::new(0), AtomicUsize::new(count));
    let work = || {
        let mut done = Vec::new();
        while let Some(index) =
            Some(next.fetch_add(1, Relaxed)).filter(|&index| index < end.load(Relaxed))
        {
            let result = job(index);
            if result.as_ref().map_or(true, &is_last) {
                end.fetch_min(index + 1, Relaxed);
            }
            done.push((index, result));
        }
        done
    };
    let mut done = std::thread::scope(|scope| {
        // If the machine refuses a thread, the others do its share.
        let helpers: Vec<_> = (1..threads.min(count))
            .filter_map(|_| std::thread::Builder::new().spawn_scoped(scope, work).ok())
            .collect();
        let mut done = work();
        for helper in helpers {
            done.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        done
    });
    done.sort_by_key(|&(index, _)| index);
    done.into_iter().take(end.into_inner()).map(|(_, result)| result).collect()
}

#[test]
fn results_stop_at_the_same_job_on_any_number_of_threads() {
    for threads in [1, 2, 16] {
        let results = run(100, threads, Ok, |&index| index % 7 == 5).unwrap();
        assert_eq!(results, [0, 1, 2, 3, 4, 5]);
    }
}
