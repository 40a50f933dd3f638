//! The network's forward pass in AVX2. The compiler's own vectorising uses half-width vectors here.

use std::arch::x86_64::{
    __m256i, _mm256_add_epi16, _mm256_add_epi32, _mm256_hadd_epi32, _mm256_madd_epi16,
    _mm256_max_epi16, _mm256_min_epi16, _mm256_permute2x128_si256, _mm256_set1_epi16,
    _mm256_setzero_si256, _mm256_sub_epi16,
};

use bytemuck::{cast, cast_mut, cast_ref};

use super::layers::{Accumulator, Changes, NARROW, Net, WIDE, WIDE_ONE, finish, phase};
use crate::engine::board::bits;
use crate::engine::search::Score;
use crate::engine::sets::checkers::view::MoversView;

type Row = [__m256i; WIDE / 16];
/// As many vectors as stay in registers at once.
const BATCH: usize = 8;

#[inline(always)]
pub fn is_available() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt")
}

#[target_feature(enable = "avx2,bmi1,popcnt")]
pub fn evaluate(net: &Net, last: &mut Accumulator, view: MoversView) -> Score {
    let Changes { added, dropped } = last.turn_to(view);
    let stored: &mut Row = cast_mut(&mut last.sums);
    for (batch, stored) in stored.as_chunks_mut::<BATCH>().0.iter_mut().enumerate() {
        let mut sums = *stored;
        for half in 0..2 {
            let row = |input: u32| {
                &cast_ref::<_, Row>(&net.inputs[64 * half + input as usize % 64])[BATCH * batch..]
            };
            for input in bits(added[half]) {
                for (sum, &weights) in sums.iter_mut().zip(row(input)) {
                    *sum = _mm256_add_epi16(*sum, weights);
                }
            }
            for input in bits(dropped[half]) {
                for (sum, &weights) in sums.iter_mut().zip(row(input)) {
                    *sum = _mm256_sub_epi16(*sum, weights);
                }
            }
        }
        *stored = sums;
    }

    let zero = _mm256_setzero_si256();
    let one = _mm256_set1_epi16(WIDE_ONE);
    let head = &net.heads[phase(view)];
    let mut narrow = [zero; NARROW / BATCH];
    for (narrow, units) in
        narrow.iter_mut().zip(cast_ref::<_, [[Row; BATCH]; NARROW / BATCH]>(&head.weights))
    {
        let mut sums = [zero; BATCH];
        for (place, &wide) in stored.iter().enumerate() {
            let active = _mm256_min_epi16(_mm256_max_epi16(wide, zero), one);
            for (sum, weights) in sums.iter_mut().zip(units) {
                *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(active, weights[place]));
            }
        }
        // Adds up each of the eight vectors, leaving the eight totals in one.
        let low = _mm256_hadd_epi32(
            _mm256_hadd_epi32(sums[0], sums[1]),
            _mm256_hadd_epi32(sums[2], sums[3]),
        );
        let high = _mm256_hadd_epi32(
            _mm256_hadd_epi32(sums[4], sums[5]),
            _mm256_hadd_epi32(sums[6], sums[7]),
        );
        *narrow = _mm256_add_epi32(
            _mm256_permute2x128_si256::<0x20>(low, high),
            _mm256_permute2x128_si256::<0x31>(low, high),
        );
    }
    finish(head, cast(narrow), view)
}
