//! A small network, learned from self-play, that corrects a plain count of material.
//!
//! One input for each kind of piece on each square feeds a wide layer, then a narrow one chosen
//! by how many pieces are left. Everything is whole numbers, so every machine agrees.

#[cfg(target_arch = "x86_64")]
mod avx2;

use std::sync::LazyLock;

use bytemuck::{Pod, Zeroable};

use super::Evaluate;
use crate::legacy::engine::ai::value::{MAX_ESTIMATE, Score};
use crate::legacy::engine::checkers::{Checkers, MoversView};
use crate::legacy::engine::rules::{Rules, bits};

pub const INPUTS: usize = 128;
pub const WIDE: usize = 256;
pub const NARROW: usize = 16;
pub const PHASES: usize = 4;

/// The stored value of 1.0 in the wide layer, and the most that one of its units passes on.
pub const WIDE_ONE: i16 = 256;
/// The stored value of 1.0 in the later layers.
pub const NARROW_ONE: i32 = 1024;
/// The score of a position whose odds are e to 1.
pub const SCORE_PER_LOGIT: i32 = 40;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Head {
    pub weights: [[i16; WIDE]; NARROW],
    pub biases: [i16; NARROW],
    pub outputs: [i16; NARROW],
}

/// The asset is this, as little-endian `i16`s in the order of the fields.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Net {
    pub inputs: [[i16; WIDE]; INPUTS],
    pub biases: [i16; WIDE],
    pub heads: [Head; PHASES],
}

impl Net {
    /// `None` if `bytes` has the wrong length.
    pub fn from_bytes(bytes: &[u8]) -> Option<Box<Net>> {
        let mut net: Box<Net> = bytemuck::zeroed_box();
        let weights: &mut [i16] = bytemuck::cast_slice_mut(std::slice::from_mut(&mut *net));
        weights
            .iter_mut()
            .zip(bytes.as_chunks().0)
            .for_each(|(weight, pair)| *weight = i16::from_le_bytes(*pair));
        (bytes.len() == size_of::<Net>()).then_some(net)
    }

    pub fn embedded(american: bool) -> &'static Net {
        fn load(bytes: &[u8]) -> Box<Net> {
            Net::from_bytes(bytes).expect("the embedded weights fit the network")
        }
        static AMERICAN: LazyLock<Box<Net>> =
            LazyLock::new(|| load(include_bytes!("../../../../../../assets/american.net")));
        static SIMPLE: LazyLock<Box<Net>> =
            LazyLock::new(|| load(include_bytes!("../../../../../../assets/simple.net")));
        if american { &AMERICAN } else { &SIMPLE }
    }
}

#[inline(always)]
pub fn phase(view: MoversView) -> usize {
    match view.iter().fold(0, |all, group| all | group).count_ones() {
        0..=7 => 0,
        8..=11 => 1,
        12..=16 => 2,
        _ => 3,
    }
}

/// Keeps a sense of direction in positions so one-sided that training says nothing about them.
#[inline(always)]
pub fn material(view: MoversView) -> Score {
    let [men, kings, enemy_men, enemy_kings] = view.map(|group| group.count_ones() as Score);
    60 * (men - enemy_men) + 75 * (kings - enemy_kings)
}

/// The wide layer's sums for one view.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Sums {
    sums: [i16; WIDE],
    view: MoversView,
}

/// Keeps each side's last sums. Neighbours in a search differ by a few pieces, so updating them
/// is cheap, and the search need not know about it.
#[derive(Clone)]
pub struct Learned<'a> {
    net: &'a Net,
    last: [Sums; 2],
}

impl<'a> Learned<'a> {
    pub fn new(net: &'a Net) -> Learned<'a> {
        Learned { net, last: [Sums { sums: net.biases, view: [0; 4] }; 2] }
    }

    /// As on a processor without vector instructions.
    #[cfg(test)]
    pub fn evaluate_portably(&mut self, view: MoversView) -> Score {
        portable_forward(self.net, &mut self.last[0], view)
    }
}

impl<const AMERICAN: bool> Evaluate<Checkers<AMERICAN>> for Learned<'_> {
    #[inline(always)]
    fn evaluate(&mut self, position: &Checkers<AMERICAN>) -> Score {
        forward(self.net, &mut self.last[position.side().index()], position.movers_view())
    }
}

#[inline(always)]
fn forward(net: &Net, last: &mut Sums, view: MoversView) -> Score {
    #[cfg(target_arch = "x86_64")]
    if avx2::is_available() {
        // SAFETY: the processor has just been found to have every feature that the function enables.
        #[allow(unsafe_code)]
        return unsafe { avx2::forward(net, last, view) };
    }
    portable_forward(net, last, view)
}

/// The inputs that `view` adds to `old`, and those that it drops, as two halves of 64 each.
#[inline(always)]
fn changes(old: MoversView, view: MoversView) -> [[u64; 2]; 2] {
    let half =
        |view: MoversView, group: usize| u64::from(view[group]) | u64::from(view[group + 1]) << 32;
    let (old, new) = ([half(old, 0), half(old, 2)], [half(view, 0), half(view, 2)]);
    [[new[0] & !old[0], new[1] & !old[1]], [old[0] & !new[0], old[1] & !new[1]]]
}

/// From the narrow layer's sums to the score.
#[inline(always)]
fn finish(head: &Head, narrow: [i32; NARROW], view: MoversView) -> Score {
    let mut total = 0i32;
    for ((sum, &bias), &output) in narrow.into_iter().zip(&head.biases).zip(&head.outputs) {
        let passed_on = ((sum >> WIDE_ONE.ilog2()) + i32::from(bias)).max(0);
        total = total.wrapping_add(passed_on.wrapping_mul(output.into()) >> 4);
    }
    let correction = total / (NARROW_ONE * NARROW_ONE / 16 / SCORE_PER_LOGIT);
    (material(view) + correction).clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
}

fn portable_forward(net: &Net, last: &mut Sums, view: MoversView) -> Score {
    for (halves, sign) in
        changes(std::mem::replace(&mut last.view, view), view).into_iter().zip([1, -1])
    {
        for input in bits(halves[0]).chain(bits(halves[1]).map(|input| input + 64)) {
            for (sum, weight) in last.sums.iter_mut().zip(&net.inputs[input as usize]) {
                *sum = sum.wrapping_add(weight.wrapping_mul(sign));
            }
        }
    }
    let (active, head) = (last.sums.map(|sum| sum.clamp(0, WIDE_ONE)), &net.heads[phase(view)]);
    let dot = |weights: &[i16; WIDE]| {
        let products = active
            .iter()
            .zip(weights)
            .map(|(&active, &weight)| i32::from(active) * i32::from(weight));
        products.fold(0, i32::wrapping_add)
    };
    finish(head, head.weights.each_ref().map(dot), view)
}
