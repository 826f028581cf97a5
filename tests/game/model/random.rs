//! The source of every random choice.

/// A 32-bit Galois LFSR.
#[derive(Clone, Debug)]
pub struct Random(u32);

impl Random {
    pub fn new(seed: u16, ticks_since_reset: u32) -> Self {
        Self((1 << 31) + u32::from(seed) * 65_536 + ticks_since_reset % 65_536)
    }

    /// One of `0..range`.
    pub fn below(&mut self, range: i32) -> i32 {
        let word = (0..32).fold(0, |word, _| 2 * word + self.bit());
        (word % range as u32) as i32
    }

    pub fn between(&mut self, least: i32, most: i32) -> i32 {
        least + self.below(most - least + 1)
    }

    pub fn coin(&mut self) -> bool {
        self.below(2) == 1
    }

    fn bit(&mut self) -> u32 {
        let out = self.0 >> 31;
        self.0 = (self.0 << 1) ^ (out * 0x04C1_1DB7);
        out
    }
}
