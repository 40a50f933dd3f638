//! The network in floating point, laid out as the asset is.

use bytemuck::{Pod, Zeroable};

use crate::engine::sets::checkers::nnue::inputs::INPUTS;
use crate::engine::sets::checkers::nnue::layers::{
    L1_SCALE, L1_SIZE, L2_SCALE, L2_SIZE, PAIRS, PHASES,
};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Head {
    pub weights: [[f32; PAIRS]; L2_SIZE],
    pub biases: [f32; L2_SIZE],
    pub outputs: [f32; L2_SIZE],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Weights {
    pub inputs: [[f32; L1_SIZE]; INPUTS],
    pub biases: [f32; L1_SIZE],
    pub heads: [Head; PHASES],
}

impl Weights {
    pub fn flat(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }

    /// The quantised 1.0 of each weight in turn.
    pub fn scales() -> impl Iterator<Item = f32> {
        let l1 = std::iter::repeat_n(f32::from(L1_SCALE), (INPUTS + 1) * L1_SIZE);
        l1.chain(std::iter::repeat(L2_SCALE as f32))
    }
}
