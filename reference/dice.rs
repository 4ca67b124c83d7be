//! Random draws that never change for a seed.
//!
//! rand's `shuffle` and range sampling differ between its releases and the raw PCG stream does
//! not, so only `next_u32` is taken from it. `randomgrid.c` repeats these steps exactly.

use rand::Rng;
use rand_pcg::Pcg32;

const STREAM: u64 = 54;

pub(crate) struct Dice(Pcg32);

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, STREAM))
    }

    /// A number from 0 to `bound - 1`. Draws that would favour low numbers are thrown away.
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u32;
        let unfair = bound.wrapping_neg() % bound;
        loop {
            let draw = self.0.next_u32();
            if draw >= unfair {
                return (draw % bound) as usize;
            }
        }
    }

    /// Fisher-Yates, from the last place down.
    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[test]
fn the_stream_is_the_published_pcg32() {
    let mut dice = Dice::new(42);
    assert_eq!([dice.0.next_u32(), dice.0.next_u32()], [0xa15c_02b7, 0x7b47_f409]);
}
