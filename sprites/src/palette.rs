//! The eight colours, from day through sunset to night.
//!
//! Dark ink on a light sky cannot fade into light ink on a dark one: half way, the two would
//! meet and the game would vanish. So the sky sets through gold and rose while the ink deepens to
//! a silhouette. At [`MOONRISE`], where white and black stand out equally well, the ink turns
//! light in a single step, and the sky goes on through violet to night.

use std::array;

pub(crate) type Rgb = [u8; 3];

/// The first level at which the ink is lighter than the sky.
const MOONRISE: u8 = 39;

/// Levels between these are blended.
#[rustfmt::skip]
const KEYFRAMES: [(u8, [u32; 8]); 9] = [
    //              sky       ink       faded     shade     paper     glow      warm      cool
    (0,            [0xf7f7f7, 0x505054, 0x77777b, 0xd9dbdf, 0xf7f7f7, 0xf7f7f7, 0xdc443c, 0x10a888]),
    (9,            [0xfcebcd, 0x4e4448, 0x7a6c6c, 0xefccb0, 0xfcebcd, 0xfff8e8, 0xd43a34, 0x10a488]),
    (20,           [0xfbc384, 0x44303e, 0x72525a, 0xec9c78, 0xfbc384, 0xfff6d2, 0xbc242c, 0x00988c]),
    (30,           [0xec8c6c, 0x2c1834, 0x583450, 0xc86870, 0xec8c6c, 0xfff6d2, 0x98102c, 0x00a8a0]),
    (MOONRISE - 1, [0xb85c7c, 0x140a22, 0x3c2046, 0x8c4474, 0xb85c7c, 0xfff6d2, 0x700420, 0x20d0b8]),
    (MOONRISE,     [0xa8547e, 0xfff4f4, 0xe4c4d4, 0xc87490, 0xa8547e, 0xfff6d2, 0xff8c74, 0x10c8a8]),
    (47,           [0x583c78, 0xf0e4f4, 0xbcacd0, 0x88588c, 0x583c78, 0xfff6d2, 0xff7468, 0x10bc9c]),
    (55,           [0x262852, 0xdcdcf0, 0xa0a4c4, 0x484878, 0x262852, 0xfff2c4, 0xf86860, 0x10b494]),
    (63,           [0x14161f, 0xd0d4e0, 0x9498a8, 0x343a4e, 0x14161f, 0xfceeb8, 0xf0605a, 0x10ac8c]),
];

/// The colour of each palette index at each level of night.
///
/// Every index has a fixed role, which the circuit relies on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Palette {
    levels: Vec<[Rgb; 8]>,
}

impl Palette {
    /// The sky. In a sprite, transparent.
    pub const BACKGROUND: u8 = 0;
    /// The dino, the obstacles and the score.
    pub const INK: u8 = 1;
    /// Ink with some sky in it: markings, and the high score.
    pub const FADED_INK: u8 = 2;
    /// Close to the sky: clouds and highlights.
    pub const SHADE: u8 = 3;
    /// The colour of the sky, but opaque: eyes, teeth and outlines.
    pub const PAPER: u8 = 4;
    /// The moon and stars: the colour of the sky at level 0, and fully lit by level 20.
    pub const GLOW: u8 = 5;
    /// Red: hearts, outfits and the X-ray's hit.
    pub const WARM: u8 = 6;
    /// Teal: the X-ray's outlines.
    pub const COOL: u8 = 7;

    /// The level of full night. Day is 0.
    pub const NIGHT: u8 = 63;

    /// Red, green and blue.
    ///
    /// # Panics
    /// If `night_level` is over 63 or `index` over 7.
    pub fn colour(&self, night_level: u8, index: u8) -> [u8; 3] {
        self.levels[usize::from(night_level)][usize::from(index)]
    }

    pub(crate) fn builtin() -> Self {
        Self { levels: (0..=Self::NIGHT).map(blend_keyframes).collect() }
    }
}

fn blend_keyframes(level: u8) -> [Rgb; 8] {
    let next = KEYFRAMES.partition_point(|&(start, _)| start < level).max(1);
    let [(start, from), (end, to)] = [KEYFRAMES[next - 1], KEYFRAMES[next]];
    array::from_fn(|index| mix(rgb(from[index]), rgb(to[index]), level - start, end - start))
}

const fn rgb(hex: u32) -> Rgb {
    let [_, red, green, blue] = hex.to_be_bytes();
    [red, green, blue]
}

/// The colour `step` of `steps` along the way. Integers give the same table on every machine.
fn mix(from: Rgb, to: Rgb, step: u8, steps: u8) -> Rgb {
    let (step, steps) = (u32::from(step), u32::from(steps));
    array::from_fn(|channel| {
        let sum = u32::from(from[channel]) * (steps - step) + u32::from(to[channel]) * step;
        ((sum + steps / 2) / steps) as u8
    })
}
