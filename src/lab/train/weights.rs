//! The network in floating point, laid out as the asset is.

use bytemuck::{Pod, Zeroable};

use crate::engine::sets::checkers::nnue::inputs::INPUTS;
use crate::engine::sets::checkers::nnue::layers::{
    NARROW, NARROW_ONE, PAIRS, PHASES, WIDE, WIDE_ONE,
};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Head {
    pub weights: [[f32; PAIRS]; NARROW],
    pub biases: [f32; NARROW],
    pub outputs: [f32; NARROW],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Weights {
    pub inputs: [[f32; WIDE]; INPUTS],
    pub biases: [f32; WIDE],
    pub heads: [Head; PHASES],
}

impl Weights {
    pub fn flat(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }

    /// The stored value of 1.0 for each weight in turn.
    pub fn units() -> impl Iterator<Item = f32> {
        let wide = std::iter::repeat_n(f32::from(WIDE_ONE), (INPUTS + 1) * WIDE);
        wide.chain(std::iter::repeat(NARROW_ONE as f32))
    }
}
