//! Colour reduction.

use crate::support::{Studio, assert_same, paint, seeded};
use dino_sprites::{Art, Palette, Sprite};
use itertools::Itertools;
use proptest::prelude::*;

fn indices(art: &Art, sprite: Sprite) -> Vec<u8> {
    paint(art, &[art.atlas().sprite(sprite)]).into_values().unique().collect()
}

fn by_day(art: &Art, sprite: Sprite) -> Vec<[u8; 3]> {
    indices(art, sprite).into_iter().map(|index| art.palette().colour(0, index)).collect()
}

#[test]
fn a_new_colour_is_kept_exactly_and_the_rarest_makes_way() {
    let green = [0x30, 0x90, 0x38];
    let mut studio = Studio::new();
    studio.flood("large-cactus-3", green);
    let art = studio.import().unwrap();
    assert_eq!(by_day(&art, Sprite::LargeCactus3), [green]);
    assert!(by_day(&art, Sprite::Heart).contains(&[0xdc, 0x44, 0x3c]));
    let report = art.report().to_string();
    assert!(report.contains("1 of 8 colours merged"), "{report}");
    assert!(report.contains("#10a888 drawn as cool (19 px)"), "{report}");

    let [red, green, blue] = art.palette().colour(Palette::NIGHT, Palette::COOL);
    assert!(green > 200 && green > red + 50 && green > blue + 50, "it is a light green by night");
}

#[test]
fn the_colour_of_the_digits_becomes_the_ink() {
    let mut studio = Studio::new();
    (0..10).for_each(|digit| studio.flood(&format!("digit-{digit}"), [0xc0, 0x20, 0x20]));
    let art = studio.import().unwrap();
    assert_eq!(indices(&art, Sprite::Digit7), [Palette::INK]);
    assert_eq!(by_day(&art, Sprite::Digit7), [[0xc0, 0x20, 0x20]]);
}

#[test]
fn greys_never_take_the_accents() {
    let mut studio = Studio::new();
    let mut grey = 0;
    for pixel in &mut studio.pixels {
        grey = (grey + 7) % 230;
        *pixel = [grey, grey, grey, pixel[3]];
    }
    let art = studio.import().unwrap();
    assert_eq!(art.palette().colour(0, Palette::COOL), [0x10, 0xa8, 0x88]);
    assert!(art.atlas().texels().iter().all(|&index| index < Palette::WARM));
}

#[test]
fn a_moon_of_any_colour_fades_in_with_the_night() {
    let mut studio = Studio::new();
    studio.flood("moon-3", [255; 3]);
    studio.flood("star-0", [0, 0, 200]);
    let art = studio.import().unwrap();
    assert_eq!(indices(&art, Sprite::Moon3), [Palette::GLOW]);
    assert_eq!(indices(&art, Sprite::Star0), [Palette::GLOW]);
}

#[test]
fn a_pale_cloud_does_not_vanish() {
    for grey in [0xec, 0xff] {
        let mut studio = Studio::new();
        studio.flood("cloud", [grey; 3]);
        let art = studio.import().unwrap();
        assert_eq!(indices(&art, Sprite::Cloud), [Palette::SHADE]);
        assert!(art.report().summary().contains("cloud is too near the sky's colour"));
    }
}

#[test]
fn noise_is_reduced_and_reported_briefly() {
    let mut studio = Studio::new();
    for (at, pixel) in (0u32..).zip(&mut studio.pixels) {
        let [red, green, blue, _] = at.wrapping_mul(0x9e37_79b9).to_be_bytes();
        *pixel = [red, green, blue, 255];
    }
    let art = studio.import().unwrap();
    assert!(indices(&art, Sprite::GroundFlat).len() >= 5);
    let report = art.report().to_string();
    assert!(report.lines().count() < 30 && report.contains(" more\n"), "{report}");
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn reduced_art_survives_another_export_and_import(
        strokes in prop::collection::vec((0..Sprite::ALL.len(), any::<[u8; 3]>()), 0..24)
    ) {
        let mut studio = Studio::new();
        for (sprite, colour) in strokes {
            studio.flood(Sprite::ALL[sprite].name(), colour);
        }
        let art = studio.import().unwrap();
        assert_same(&Studio::of(&art).import().unwrap(), &art);
    }
}
