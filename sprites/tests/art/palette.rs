use crate::support::{Studio, seeded};
use dino_sprites::{Art, Palette, Scale};
use itertools::Itertools;
use proptest::prelude::*;

/// The contrast ratio of WCAG 2, from 1 to 21.
fn contrast(a: [u8; 3], b: [u8; 3]) -> f64 {
    let luminance = |colour: [u8; 3]| {
        let [red, green, blue] = colour.map(|channel| match f64::from(channel) / 255.0 {
            dark if dark <= 0.04045 => dark / 12.92,
            light => ((light + 0.055) / 1.055).powf(2.4),
        });
        0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
    };
    (luminance(a) / luminance(b)).max(luminance(b) / luminance(a))
}

/// An entry's least contrast with the sky, at any level.
fn least_contrast(palette: &Palette, index: u8) -> f64 {
    let at = |level| contrast(palette.colour(level, index), palette.colour(level, 0));
    (0..=Palette::NIGHT).map(at).fold(f64::MAX, f64::min)
}

#[test]
fn ink_is_readable_at_every_level() {
    let art = Art::builtin(Scale::One);
    assert!(least_contrast(art.palette(), Palette::INK) >= 4.3);
    assert!(least_contrast(art.palette(), Palette::FADED_INK) >= 3.0);
}

#[test]
fn entries_stay_distinct_on_a_four_bit_dac() {
    let art = Art::builtin(Scale::One);
    for level in 0..=Palette::NIGHT {
        let on_dac = |index| art.palette().colour(level, index).map(|channel| channel >> 4);
        // Paper is the sky's colour, and glow starts out so.
        let must_differ = |&index: &u8| match index {
            Palette::PAPER => false,
            Palette::GLOW => level >= 6,
            _ => true,
        };
        for [a, b] in (0..8).filter(must_differ).array_combinations() {
            assert_ne!(on_dac(a), on_dac(b), "entries {a} and {b} at level {level}");
        }
    }
}

#[test]
fn xray_accents_stand_out_on_ink_and_sky() {
    let art = Art::builtin(Scale::One);
    let (accents, grounds) = ([Palette::WARM, Palette::COOL], [Palette::INK, Palette::BACKGROUND]);
    for (level, accent, ground) in itertools::iproduct!(0..=Palette::NIGHT, accents, grounds) {
        let [a, b] = [accent, ground].map(|index| art.palette().colour(level, index));
        let difference: u32 = (0..3).map(|at| u32::from(a[at].abs_diff(b[at]))).sum();
        assert!(difference >= 100, "{accent} on {ground} at level {level}: {difference}");
    }
}

#[test]
fn paper_is_always_the_sky_and_glow_is_by_day() {
    let art = Art::builtin(Scale::One);
    let colour = |level, index| art.palette().colour(level, index);
    for level in 0..=Palette::NIGHT {
        assert_eq!(colour(level, Palette::PAPER), colour(level, Palette::BACKGROUND));
    }
    assert_eq!(colour(0, Palette::GLOW), colour(0, Palette::BACKGROUND));
    assert_eq!(colour(20, Palette::GLOW), colour(40, Palette::GLOW));
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn imported_ink_that_is_readable_by_day_stays_so(
        ink in any::<[u8; 3]>().prop_filter("too pale", |&ink| contrast(ink, [0xf7; 3]) >= 4.5)
    ) {
        let mut studio = Studio::new();
        (0..10).for_each(|digit| studio.flood(&format!("digit-{digit}"), ink));
        let least = least_contrast(studio.import().unwrap().palette(), Palette::INK);
        prop_assert!(least >= 2.5, "{least}");
    }
}
