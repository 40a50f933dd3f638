//! The NNUE's forward pass in AVX2. Auto-vectorisation uses only half-width vectors here.
//!
//! The loops index their arrays, since `zip` would not be inlined.

use std::arch::x86_64::{
    __m256i, _mm256_add_epi16, _mm256_add_epi32, _mm256_hadd_epi32, _mm256_madd_epi16,
    _mm256_max_epi16, _mm256_min_epi16, _mm256_mulhrs_epi16, _mm256_permute2x128_si256,
    _mm256_set1_epi16, _mm256_setzero_si256, _mm256_slli_epi16, _mm256_sub_epi16,
};

use bytemuck::{cast, cast_mut, cast_ref};

use super::network::{
    Accumulator, Changes, L1_SCALE, L1_SIZE, L2_SIZE, Nnue, PAIRS, finish, phase,
};
use crate::engine::search::Score;
use crate::engine::sets::checkers::bitboard::MoversView;

const LANES: usize = 16;
type Row = [__m256i; L1_SIZE / LANES];
type Products = [__m256i; PAIRS / LANES];
/// The vectors that stay in registers while the sums are updated.
const REGISTERS: usize = 16;
/// The L2 units whose dot products are taken together.
const BATCH: usize = 8;

#[inline(always)]
pub fn is_available() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt")
}

#[target_feature(enable = "avx2,bmi1,popcnt")]
pub fn evaluate(net: &Nnue, accumulator: &mut Accumulator, view: MoversView) -> Score {
    let changes = accumulator.advance_to(view);
    let sums: &mut Row = cast_mut(&mut accumulator.sums);
    update(net, sums, &changes);
    let products = products(sums);
    let head = &net.heads[phase(view)];
    let units: &[[Products; BATCH]; L2_SIZE / BATCH] = cast_ref(&head.weights);
    let mut l2_sums = [_mm256_setzero_si256(); L2_SIZE / BATCH];
    for (batch, l2_sums) in l2_sums.iter_mut().enumerate() {
        *l2_sums = dots(&products, &units[batch]);
    }
    finish(head, cast(l2_sums), view)
}

#[inline]
#[target_feature(enable = "avx2")]
fn update(net: &Nnue, stored: &mut Row, Changes { added, dropped }: &Changes) {
    for (batch, stored) in stored.as_chunks_mut::<REGISTERS>().0.iter_mut().enumerate() {
        let mut sums = *stored;
        let row =
            |input: u8| &cast_ref::<_, Row>(&net.inputs[usize::from(input)])[REGISTERS * batch..];
        for &input in added.as_slice() {
            for (index, sum) in sums.iter_mut().enumerate() {
                *sum = _mm256_add_epi16(*sum, row(input)[index]);
            }
        }
        for &input in dropped.as_slice() {
            for (index, sum) in sums.iter_mut().enumerate() {
                *sum = _mm256_sub_epi16(*sum, row(input)[index]);
            }
        }
        *stored = sums;
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn products(sums: &Row) -> Products {
    let clamped = |sum| {
        _mm256_min_epi16(_mm256_max_epi16(sum, _mm256_setzero_si256()), _mm256_set1_epi16(L1_SCALE))
    };
    let mut products = [_mm256_setzero_si256(); PAIRS / LANES];
    let (lefts, rights) = sums.split_at(products.len());
    for (pair, product) in products.iter_mut().enumerate() {
        // The multiplication drops 15 bits, with rounding, and only 8 are to go.
        *product = _mm256_mulhrs_epi16(
            _mm256_slli_epi16::<4>(clamped(lefts[pair])),
            _mm256_slli_epi16::<3>(clamped(rights[pair])),
        );
    }
    products
}

/// The dot products of eight L2 units.
#[inline]
#[target_feature(enable = "avx2")]
fn dots(products: &Products, units: &[Products; BATCH]) -> __m256i {
    let mut sums = [_mm256_setzero_si256(); BATCH];
    for (place, &product) in products.iter().enumerate() {
        for (unit, sum) in sums.iter_mut().enumerate() {
            *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(product, units[unit][place]));
        }
    }
    // Adds up each of the eight vectors, leaving the eight totals in one.
    let low =
        _mm256_hadd_epi32(_mm256_hadd_epi32(sums[0], sums[1]), _mm256_hadd_epi32(sums[2], sums[3]));
    let high =
        _mm256_hadd_epi32(_mm256_hadd_epi32(sums[4], sums[5]), _mm256_hadd_epi32(sums[6], sums[7]));
    _mm256_add_epi32(
        _mm256_permute2x128_si256::<0x20>(low, high),
        _mm256_permute2x128_si256::<0x31>(low, high),
    )
}
