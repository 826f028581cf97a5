use crate::support::{decode, paint};
use dino_sprites::{Art, Outline, Palette, Placement, Pose, Scale, Sprite};
use itertools::{Itertools, iproduct};
use std::collections::BTreeSet;

const SCALES: [Scale; 2] = [Scale::One, Scale::Two];

fn placements(art: &Art) -> Vec<Placement> {
    let dinos = iproduct!(0..art.outfits().len(), Pose::ALL);
    let layers = dinos.flat_map(|(outfit, pose)| art.atlas().dino(outfit, pose));
    let sprites = Sprite::ALL.map(|sprite| art.atlas().sprite(sprite));
    layers.chain(sprites).filter(|placement| placement.width > 0).collect()
}

#[test]
fn families_have_the_ids_that_the_circuit_adds_to() {
    use Sprite::*;
    let firsts = [Digit0, LetterH, Star0, Moon0, GroundFlat, SmallCactus1, LargeCactus1, BirdUp];
    assert_eq!(firsts.map(Sprite::id), [0, 10, 15, 17, 24, 26, 29, 32]);
    assert!(Sprite::ALL.iter().map(|sprite| sprite.id()).eq(0..Sprite::ALL.len() as _));
    assert!(Pose::ALL.iter().map(|pose| pose.id()).eq(0..8));
}

#[test]
fn the_built_in_art_keeps_to_its_budget() {
    assert!(Art::builtin(Scale::One).atlas().texels().len() <= 65_536);
    assert!(Art::builtin(Scale::Two).atlas().texels().len() <= 229_376);
}

#[test]
fn images_are_trimmed_and_stored_once_with_no_gaps() {
    for art in SCALES.map(Art::builtin) {
        let mut next = 0;
        let mut stored = BTreeSet::new();
        let images = placements(&art).into_iter().unique_by(|image| image.address);
        for image in images.sorted_by_key(|image| image.address) {
            assert_eq!(image.address, next);
            next += image.width * image.height;
            let texels = &art.atlas().texels()[image.address as usize..next as usize];
            assert!(texels.iter().all(|&index| index < 8));
            assert!(stored.insert((image.width, texels)), "{image:?} is stored twice");

            let (xs, ys): (BTreeSet<_>, BTreeSet<_>) = paint(&art, &[image]).into_keys().unzip();
            let extent = |set: &BTreeSet<i32>| (set.last().unwrap() - set.first().unwrap()) as u32;
            assert_eq!((extent(&xs) + 1, extent(&ys) + 1), (image.width, image.height));
        }
        assert_eq!(next as usize, art.atlas().texels().len());
    }
}

#[test]
fn the_moon_and_stars_only_glow_and_the_score_is_only_ink() {
    for (art, sprite) in iproduct!(&SCALES.map(Art::builtin), Sprite::ALL) {
        let used = paint(art, &[art.atlas().sprite(sprite)]).into_values().unique().collect_vec();
        if (Sprite::Star0..=Sprite::Moon6).contains(&sprite) {
            assert_eq!(used, [Palette::GLOW]);
        } else if sprite <= Sprite::LetterI {
            assert_eq!(used, [Palette::INK]);
        }
    }
}

#[test]
fn an_overlay_is_stored_once_and_follows_its_anchor() {
    let art = Art::builtin(Scale::One);
    let cap = art.outfit("Cap").unwrap();
    let [.., first_head, first_cap] = art.atlas().dino(cap, Pose::Wait);
    for pose in Pose::ALL {
        let [body, on_body, head, on_head] = art.atlas().dino(cap, pose);
        assert_eq!([body, on_body, head, Placement::default()], art.atlas().dino(0, pose));
        assert_eq!(on_head.address, first_cap.address);
        let ducks = matches!(pose, Pose::DuckA | Pose::DuckB);
        let moved = (on_head.offset_x - first_cap.offset_x, on_head.offset_y - first_cap.offset_y);
        assert_eq!(moved, if ducks { (15, 18) } else { (0, 0) });
    }
    assert!(first_cap.offset_y < first_head.offset_y);
}

#[test]
fn an_overlay_can_replace_a_part_and_a_pose_can_mask_one() {
    let art = Art::builtin(Scale::Two);
    let drawn = |outfit, pose| {
        art.atlas().dino(art.outfit(outfit).unwrap(), pose).map(|layer| layer.width > 0)
    };
    assert_eq!(drawn("robot", Pose::RunA), [true, false, false, true]);
    assert_eq!(drawn("barrel", Pose::RunA), [true, true, true, false]);
    assert_eq!(drawn("barrel", Pose::DuckA), [true, false, true, false]);
    let refusal = art.outfit("hat").unwrap_err().to_string();
    assert!(refusal.ends_with("none, cap, scarf, barrel, robot"), "{refusal}");
}

#[test]
fn the_head_stays_on_the_neck_while_breathing() {
    for art in SCALES.map(Art::builtin) {
        let breath = art.scale().factor() as i32;
        for (outfit, sink) in iproduct!(0..art.outfits().len(), [0, breath]) {
            let layers = art.atlas().dino(outfit, Pose::Wait);
            let (body, head) = (paint(&art, &layers[..1]), paint(&art, &layers[2..]));
            let joined = head.keys().filter(|&&(x, y)| body.contains_key(&(x, y + sink))).count();
            assert!(joined >= 6, "{} meets the neck in {joined} texels", art.outfits()[outfit]);
        }
    }
}

#[test]
fn a_preview_outlines_the_boxes_that_it_is_given() {
    let art = Art::builtin(Scale::One);
    let (width, plain) = decode(&art.preview(0, |_| vec![], |_| vec![]));
    let boxed = |sprite_boxes: Vec<Outline>, pose_boxes: Vec<Outline>| {
        let png = art.preview(
            0,
            |sprite| if sprite == Sprite::BirdUp { sprite_boxes.clone() } else { vec![] },
            |pose| if pose == Pose::Wait { pose_boxes.clone() } else { vec![] },
        );
        let changed = decode(&png).1.into_iter().zip(&plain).positions(|(new, &old)| new != old);
        changed.map(|at| (at as u32 % width, at as u32 / width)).collect_vec()
    };
    // Four image pixels to a game pixel, and the first pose starts at (8, 8).
    let perimeter = 2 * (5 * 4 + 3 * 4) - 4;
    let on_poses = boxed(vec![], vec![Outline::new(1, 2, 5, 3)]);
    assert_eq!(on_poses.len(), perimeter * art.outfits().len());
    assert_eq!((on_poses[0], on_poses[perimeter - 1]), ((36, 40), (55, 51)));
    assert_eq!(boxed(vec![Outline::new(1, 2, 5, 3)], vec![]).len(), perimeter);
}
