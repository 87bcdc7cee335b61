//! Spreading the functions of a large module over the processor's cores. No result may depend on how many there are.

use rayon_core::{ThreadPool, ThreadPoolBuilder};
use std::sync::LazyLock;

/// The page has none, and with this it has no code for them either.
pub const ARE_AVAILABLE: bool = !cfg!(target_family = "wasm");

/// Less work than this, in visits to an instruction, does not pay for waking a thread.
const LEAST_SHARE: usize = 16_384;
/// Each further one takes megabytes for its fork and its heap, and most of the work that is left cannot be shared.
const MOST_THREADS: usize = 4;

/// The threads besides the caller's. They start when they are first needed, and if they cannot, the caller works alone.
static HELPERS: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
    let asked = std::env::var("WARPGLASS_THREADS").ok().and_then(|count| count.parse().ok());
    let count = asked.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from).min(MOST_THREADS);
    (count > 1).then(|| ThreadPoolBuilder::new().num_threads(count - 1).build().ok())?
});

#[inline(always)]
fn helpers_for(shares: usize) -> Option<&'static ThreadPool> {
    if ARE_AVAILABLE && shares > 1 { HELPERS.as_ref() } else { None }
}

/// Cuts a list into a run for each thread that it is worth. `overhead` is the work that each has besides its share.
pub fn shares<T>(items: Vec<T>, work: impl Fn(&T) -> usize, overhead: usize) -> Vec<Vec<T>> {
    let affordable = items.iter().map(&work).sum::<usize>() / (LEAST_SHARE + overhead);
    match helpers_for(affordable) {
        Some(helpers) => cut(items, work, affordable.min(1 + helpers.current_num_threads())),
        None => vec![items],
    }
}

/// Each item goes to the share that its middle falls into.
fn cut<T>(items: Vec<T>, work: impl Fn(&T) -> usize, count: usize) -> Vec<Vec<T>> {
    let (size, mut passed) = (items.iter().map(&work).sum::<usize>() / count + 1, 0);
    let mut shares: Vec<_> = std::iter::repeat_with(Vec::new).take(count).collect();
    for item in items {
        let own = work(&item);
        shares[(passed + own / 2) / size].push(item);
        passed += own;
    }
    shares.retain(|share| !share.is_empty());
    shares
}

/// What `work` makes of each share. The calling thread takes the first.
pub fn map<S: Send, R: Send>(shares: Vec<S>, work: impl Fn(S) -> R + Sync) -> Vec<R> {
    let Some(helpers) = helpers_for(shares.len()) else { return shares.into_iter().map(work).collect() };
    let mut results: Vec<_> = shares.iter().map(|_| None).collect();
    helpers.in_place_scope(|scope| {
        let (mut jobs, work) = (shares.into_iter().zip(&mut results), &work);
        let own = jobs.next();
        jobs.for_each(|(share, result)| scope.spawn(move |_| *result = Some(work(share))));
        own.into_iter().for_each(|(share, result)| *result = Some(work(share)));
    });
    results.into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::cut;

    #[test]
    fn shares_cover_the_list_and_weigh_alike() {
        let cut = |items: &[usize], count| cut(items.to_vec(), |&item| item, count);
        assert_eq!(cut(&[5; 6], 3), [[5, 5]; 3]);
        assert_eq!(cut(&[9, 1, 2, 3, 3, 0], 2), [&[9, 1][..], &[2, 3, 3, 0]]);
        assert_eq!(cut(&[50, 50], 8), [[50], [50]]);
    }
}
