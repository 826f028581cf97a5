//! Sheets as people save them, and as they should not.

use crate::support::{Rgba, Studio, assert_same, paint, seeded};
use dino_sprites::{Art, Palette, Scale, Sprite};
use itertools::Itertools;
use png::{BitDepth, ColorType};
use proptest::prelude::*;
use std::fs;
use std::path::Path;

fn on_white(pixel: &Rgba) -> [u8; 3] {
    if pixel[3] == 0 { [255; 3] } else { [pixel[0], pixel[1], pixel[2]] }
}

/// Sixteen-bit samples, with noise in the low byte.
fn widened(samples: &[u8]) -> Vec<u8> {
    samples.iter().flat_map(|&sample| [sample, sample ^ 1]).collect()
}

#[test]
fn export_then_import_gives_the_same_art() {
    for art in [Scale::One, Scale::Two].map(Art::builtin) {
        let back = Studio::of(&art).import().unwrap();
        assert_same(&back, &art);
        assert_eq!(back.export(), art.export());
        assert!(back.report().summary().contains("0 of 7 colours merged"));
    }
}

#[test]
fn a_version_1_sheet_still_loads_with_its_manifest_or_without() {
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/version-1");
    let art = Art::load(&sample).unwrap();
    assert_eq!(art.outfits(), ["none", "cap", "scarf", "barrel", "robot"]);
    assert_eq!(paint(&art, &[art.atlas().sprite(Sprite::Heart)])[&(5, 9)], Palette::WARM);

    let folder = tempfile::tempdir().unwrap();
    fs::copy(sample.join("sheet.png"), folder.path().join("alone.png")).unwrap();
    assert_same(&Art::load(&folder.path().join("alone.png")).unwrap(), &art);
}

#[test]
fn the_png_the_manifest_or_the_folder_will_do_in_any_letter_case() {
    let mut studio = Studio::new();
    studio.edit("name = \"cap\"", "name = \"hat\"");
    let art = studio.import().unwrap();
    let load = |name| Art::load(&studio.path(name)).unwrap();
    fs::copy(studio.path("sheet.png"), studio.path("saved as.png")).unwrap();
    for name in ["sheet.png", "sheet.toml", "saved as.png", "."] {
        assert_same(&load(name), &art);
    }
    fs::remove_file(studio.path("saved as.png")).unwrap();
    fs::rename(studio.path("sheet.png"), studio.path("REX.PNG")).unwrap();
    fs::rename(studio.path("sheet.toml"), studio.path("Rex.Toml")).unwrap();
    fs::write(studio.path("._REX.PNG"), "resource fork").unwrap();
    for name in ["REX.PNG", "Rex.Toml", "."] {
        assert_same(&load(name), &art);
    }
}

#[test]
fn every_kind_of_colour_png_gives_the_same_art() {
    let studio = Studio::new();
    let rgb = studio.pixels.iter().flat_map(on_white).collect_vec();
    let table = studio.pixels.iter().copied().unique().collect_vec();
    let index = |pixel: &Rgba| table.iter().position(|entry| entry == pixel).unwrap() as u8;
    let nibbles = studio.pixels.chunks(2).map(|pair| index(&pair[0]) << 4 | index(&pair[1]));
    let indexed = studio.png_with(&nibbles.collect_vec(), |encoder| {
        encoder.set_color(ColorType::Indexed);
        encoder.set_depth(BitDepth::Four);
        encoder.set_palette(table.iter().flat_map(on_white).collect_vec());
        encoder.set_trns(table.iter().map(|entry| entry[3]).collect_vec());
    });
    let soft = studio.pixels.iter().flat_map(|&[r, g, b, alpha]| [r, g, b, alpha.clamp(127, 128)]);
    for png in [
        indexed,
        studio.png(ColorType::Rgb, BitDepth::Eight, &rgb),
        studio.png(ColorType::Rgb, BitDepth::Sixteen, &widened(&rgb)),
        studio.png(ColorType::Rgba, BitDepth::Eight, &soft.collect_vec()),
        studio.png(ColorType::Rgba, BitDepth::Sixteen, &widened(studio.pixels.as_flattened())),
    ] {
        assert_same(&studio.import_png(&png).unwrap(), &Art::builtin(Scale::One));
    }
}

#[test]
fn a_backdrop_with_a_pixel_erased_is_still_transparent() {
    for erased in [0, 700] {
        let mut studio = Studio::new();
        studio
            .pixels
            .iter_mut()
            .filter(|pixel| pixel[3] == 0)
            .for_each(|pixel| *pixel = [255, 0, 255, 255]);
        studio.pixels[erased] = [0; 4];
        let art = studio.import().unwrap();
        assert_same(&art, &Art::builtin(Scale::One));
        assert!(art.report().summary().contains("#ff00ff runs round the edge"));
    }
}

#[test]
fn every_kind_of_grey_png_gives_the_same_art() {
    let mut studio = Studio::new();
    studio.pixels.iter_mut().for_each(|pixel| *pixel = [pixel[1], pixel[1], pixel[1], pixel[3]]);
    let art = studio.import().unwrap();
    let grey = studio.pixels.iter().map(|pixel| on_white(pixel)[0]).collect_vec();
    let with_alpha = studio.pixels.iter().flat_map(|pixel| [pixel[0], pixel[3]]).collect_vec();
    for png in [
        studio.png(ColorType::Grayscale, BitDepth::Eight, &grey),
        studio.png(ColorType::Grayscale, BitDepth::Sixteen, &widened(&grey)),
        studio.png(ColorType::GrayscaleAlpha, BitDepth::Eight, &with_alpha),
        studio.png(ColorType::GrayscaleAlpha, BitDepth::Sixteen, &widened(&with_alpha)),
    ] {
        assert_same(&studio.import_png(&png).unwrap(), &art);
    }
}

#[test]
fn a_sheet_enlarged_to_twice_its_size_is_2x_art() {
    let mut studio = Studio::new();
    let doubled = studio.import().unwrap().at_scale(Scale::Two).unwrap();
    let rows = studio.pixels.chunks(studio.width as usize).flat_map(|row| [row, row]);
    studio.pixels = rows.flatten().flat_map(|&pixel| [pixel, pixel]).collect();
    studio.width *= 2;
    let art = studio.import().unwrap();
    assert_same(&art, &doubled);
    let refusal = art.at_scale(Scale::One).unwrap_err().to_string();
    assert!(refusal.contains("sheet.png: this is 2x art"), "{refusal}");
}

#[test]
fn blank_pictures_draw_nothing_and_long_margins_keep_their_place() {
    let mut studio = Studio::new();
    studio.repaint(studio.area("cloud"), |_| [0; 4]);
    let [x, y, _, height] = studio.area("ground-flat");
    studio.repaint([x, y, 300, height], |_| [0; 4]);
    let art = studio.import().unwrap();
    assert_eq!(art.atlas().sprite(Sprite::Cloud).width, 0);
    let ground = art.atlas().sprite(Sprite::GroundFlat);
    assert_eq!(ground.offset_x, 127);
    assert_eq!(paint(&art, &[ground]).into_keys().next(), Some((300, 4)));
}

#[test]
fn bad_images_are_refused_by_name_with_the_reason() {
    let mut studio = Studio::new();
    let good = studio.rgba_png();
    let mut enormous = Vec::new();
    drop(png::Encoder::new(&mut enormous, 100_000, 100_000).write_header().unwrap());
    studio.pixels.iter_mut().for_each(|pixel| pixel[..3].fill(255));
    let white = studio.rgba_png();
    studio.pixels.fill([0; 4]);
    let blank = studio.rgba_png();
    studio.pixels.truncate(studio.width as usize * 100);
    let short = studio.rgba_png();
    for (png, reason) in [
        (&good[..good.len() / 2], "cut short"),
        (&good[..good.len() - 5], "cut short"),
        (&good[..20], "cut short"),
        (&enormous, "100000×100000, over the limit"),
        (&short, "608×100, but the sheet should be 608×"),
        (&blank, "blank"),
        (&white, "all white"),
        (b"GIF89a", "not a PNG"),
        (b"", "not a PNG"),
    ] {
        let refusal = studio.import_png(png).unwrap_err();
        assert!(refusal.contains("sheet.png: ") && refusal.contains(reason), "{refusal}");
    }
    let refusal = |name| Art::load(&studio.path(name)).unwrap_err().to_string();
    fs::remove_file(studio.path("sheet.png")).unwrap();
    assert!(refusal("sheet.toml").contains("its sheet is missing"));
    assert!(refusal(".").contains("has no sheet.png"));
    fs::remove_file(studio.path("sheet.toml")).unwrap();
    assert!(refusal("sheet.toml").contains("cannot read"));
    fs::write(studio.path("photo.png"), short).unwrap();
    assert!(refusal("photo.png").contains("Chrome's are 1233×68"));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_corrupted_png_is_refused_or_unharmed(at: prop::sample::Index, flips in 1..=255u8) {
        let studio = Studio::new();
        let mut png = studio.rgba_png();
        *at.get_mut(&mut png) ^= flips;
        if let Ok(art) = studio.import_png(&png) {
            assert_same(&art, &Art::builtin(Scale::One));
        }
    }
}
