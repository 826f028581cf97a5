//! Chrome's own sheets, which are not ours to include: `DINO_SAMPLES/chrome` holds them.

use crate::support::{Painted, Studio, assert_same, decode, paint};
use dino_sprites::{Art, Palette, Pose, Scale, Sprite};
use std::path::PathBuf;
use std::{env, fs};

/// Sprites in the order of their ids, then poses in theirs: x and y at 1x, then at 2x.
fn corners() -> Vec<[u32; 4]> {
    let row = |one: &[u32], two: &[u32]| -> Vec<_> {
        one.iter().zip(two).map(|(&one, &two)| [one, 2, two, 2]).collect()
    };
    [
        (0..12).map(|n| [655 + 10 * n, 2, 1294 + 20 * n, 2]).collect(),
        vec![[655, 15, 1294, 28]],
        row(&[2, 86, 645], &[2, 166, 1276]),
        vec![[645, 11, 1276, 20]],
        row(&[624, 604, 584, 544, 524, 504, 484], &[1234, 1194, 1154, 1074, 1034, 994, 954]),
        vec![[2, 54, 2, 104], [602, 54, 602, 104]],
        row(&[228, 245, 279, 332, 357, 407, 180, 134], &[446, 480, 548, 652, 702, 802, 352, 260]),
        row(&[848, 892, 936, 980, 848], &[1678, 1766, 1854, 1942, 1678]),
        row(&[1112, 1171, 1068], &[2206, 2324, 2118]),
    ]
    .concat()
}

#[test]
fn todays_sheets_have_the_restart_icon_and_the_ducking_poses_elsewhere() {
    let load = |(width, height): (u32, u32), marks: &[[u32; 2]]| {
        let mut studio = Studio::new();
        (studio.width, studio.pixels) = (width, vec![[0; 4]; (width * height) as usize]);
        marks.iter().for_each(|&[x, y]| studio.repaint([x, y, 1, 1], |_| [0x53, 0x53, 0x53, 255]));
        fs::write(studio.path("chrome.png"), studio.rgba_png()).unwrap();
        Art::load(&studio.path("chrome.png")).map_err(|error| error.to_string())
    };
    for (size, marks) in [
        ((1233, 100), [[2, 68], [1112, 2], [1171, 2]]),
        ((2446, 130), [[2, 2], [2211, 2], [2329, 2]]),
        ((2446, 194), [[2, 130], [2209, 2], [2327, 2]]),
    ] {
        let art = load(size, &marks).unwrap();
        let corner = Painted::from([((0, 0), Palette::INK)]);
        assert_eq!(paint(&art, &[art.atlas().sprite(Sprite::Restart)]), corner, "{size:?}");
        for pose in [Pose::DuckA, Pose::DuckB] {
            assert_eq!(paint(&art, &art.atlas().dino(0, pose)), corner, "{size:?}");
        }
    }
    assert!(load((2404, 130), &[]).unwrap_err().contains("before the game had a night"));
}

#[test]
#[ignore = "needs DINO_SAMPLES"]
fn both_sheets_come_through_pixel_for_pixel() {
    let samples = PathBuf::from(env::var_os("DINO_SAMPLES").expect("DINO_SAMPLES is set"));
    for (name, scale) in [("100", Scale::One), ("200", Scale::Two)] {
        let path = samples.join(format!("chrome/{name}-offline-sprite.png"));
        let (sheet_width, pixels) = decode(&fs::read(&path).unwrap());
        let art = Art::load(&path).unwrap();
        assert_eq!(art.scale(), scale);
        assert_eq!(art.palette().colour(0, Palette::INK), [0x53; 3]);
        assert_eq!(art.palette().colour(0, Palette::SHADE), [0xda; 3]);

        let sprites = Sprite::ALL.into_iter().filter(|&sprite| sprite < Sprite::Heart).map(|it| {
            let glows = (Sprite::Star0..=Sprite::Moon6).contains(&it);
            (it.name(), it.size(), glows, paint(&art, &[art.atlas().sprite(it)]))
        });
        let poses = Pose::ALL
            .map(|pose| (pose.name(), pose.size(), false, paint(&art, &art.atlas().dino(0, pose))));
        let factor = scale.factor();
        for (drawn, corner) in itertools::zip_eq(sprites.chain(poses), corners()) {
            let (name, (width, height), glows, painted) = drawn;
            let [left, top] = [0, 1].map(|axis| corner[2 * (factor as usize - 1) + axis]);
            let mut expected = Painted::new();
            for (x, y) in itertools::iproduct!(0..width * factor, 0..height * factor) {
                let index = match pixels[((top + y) * sheet_width + left + x) as usize] {
                    [.., 0] => continue,
                    [0xef..=0xff, ..] => Palette::PAPER,
                    _ if glows => Palette::GLOW,
                    [0xda, ..] => Palette::SHADE,
                    [0x53, ..] => Palette::INK,
                    other => panic!("{name} has {other:?}"),
                };
                expected.insert((x as i32, y as i32), index);
            }
            assert!(!expected.is_empty() && painted == expected, "{name} at {factor}x");
        }

        let built_in = Art::builtin(scale);
        for sprite in [Sprite::Heart, Sprite::EmptyHeart, Sprite::NoSensor] {
            let drawn = |art: &Art| paint(art, &[art.atlas().sprite(sprite)]);
            assert_eq!(drawn(&art), drawn(&built_in));
        }
        assert_eq!(art.outfits(), built_in.outfits());
        assert_same(&Studio::of(&art).import().unwrap(), &art);
    }
}
