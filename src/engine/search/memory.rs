//! The memory behind the transposition table. Waiting for it takes longer than a node's work.

use std::sync::atomic::AtomicU64;

use memmap2::{MmapMut, MmapRaw};

/// Half a cache line, so that one fetch brings all of it.
pub type Block = [AtomicU64; 4];

/// Zeroed blocks. They cost nothing until they are used, and then a few probes may touch them all.
pub struct Memory(MmapRaw);

impl Memory {
    /// It has one block at least.
    pub fn with_bytes(bytes: usize) -> Memory {
        let map = MmapMut::map_anon(bytes.max(size_of::<Block>())).expect("there is memory left");
        // With small pages, nearly every probe also waits for its address to be translated.
        #[cfg(target_os = "linux")]
        map.advise(memmap2::Advice::HugePage).ok();
        Memory(map.into())
    }

    pub fn bytes(&self) -> usize {
        self.0.len()
    }

    /// The block for `key`. Evenly spread keys are spread evenly over the blocks.
    #[inline(always)]
    pub fn block(&self, key: u64) -> &Block {
        let count = self.bytes() / size_of::<Block>();
        // SAFETY: the mapping is ours alone, starts on a page, and lasts as long as `self`. Any bytes
        // are valid atomics, and they are reached in no other way.
        #[allow(unsafe_code)]
        let blocks: &[Block] = unsafe { std::slice::from_raw_parts(self.0.as_ptr().cast(), count) };
        &blocks[((u128::from(key) * count as u128) >> 64) as usize]
    }

    /// Starts to fetch the block for `key`.
    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        let _block = std::ptr::from_ref(self.block(key));
        // SAFETY: every x86-64 processor has the instruction, which is a hint and changes nothing.
        #[cfg(target_arch = "x86_64")]
        #[allow(unsafe_code)]
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(_block.cast());
        }
    }
}
