//! The painter has time for the busiest picture, and keeps off the page that is on screen.

use super::Rig;
use crate::budget::Load;
use crate::game::{Game, elements};
use crate::slot::{FIRST_DINO_SPRITE, Style};
use crate::video::{COLOUR_BITS, Geometry, pictures};
use crate::{Circuit, Settings, VideoMode, budget};
use dino_blocks::video::internals::Painter;
use dino_engine::engine::{Change, ClockTiming, Engine, Setup};
use dino_sprites::{Art, Placement, Pose, Scale, Sprite};

/// The longest tick: a nightfall, a cloud, a tile and an obstacle whose kind is drawn 30 times.
const TICK_CLOCKS: u64 = 2000;

/// A style, a sprite, an x, a width and a height.
type TestSlot = (Style, u64, i64, u64, u64);

/// Every slot that the elements declare, each with its largest image, and all of that on screen.
fn busiest_picture(settings: &Settings, art: &Art) -> Vec<TestSlot> {
    let texels = |image: Placement| image.width * image.height;
    let largest =
        |any: &[Sprite]| any.iter().max_by_key(|&&it| texels(art.atlas().sprite(it))).unwrap().id();
    let dressed = |row: &usize| art.atlas().dino(row / 8, Pose::ALL[row % 8]).map(texels);
    let row = (0..8 * art.outfits().len()).max_by_key(|row| dressed(row).iter().sum::<u32>());
    let sprite = |id: u64, x: i64| (Style::Sprite, id, x, 0, 0);
    let slots_of = |load: &Load| match *load {
        Load::Sprite(ref any) => vec![sprite(largest(any), 100)],
        Load::Strip(count, ref any) => {
            let width = i64::from(any[0].size().0);
            (0..count as i64).map(|tile| sprite(largest(any), 20 + (tile - 1) * width)).collect()
        }
        Load::Dino => (0..4)
            .map(|layer| sprite(FIRST_DINO_SPRITE + 4 * row.unwrap() as u64 + layer, 24))
            .collect(),
        Load::Outline(width, height) => vec![(Style::Outline, 0, 0, width, height)],
        Load::Solid(width, height) => vec![(Style::Solid, 0, 0, width, height)],
    };
    let drawings = elements::drawings(settings);
    let loads = drawings.iter().filter(|it| !it.hides_the_rest).flat_map(|it| &it.busiest);
    let mut slots: Vec<TestSlot> = loads.flat_map(slots_of).collect();
    assert!(slots.len() <= 127);
    slots.resize(127, (Style::Hidden, 0, 0, 0, 0));
    slots
}

/// The clocks from `start` to `done`, on a page that is clear already.
fn clocks_to_paint(slots: &[TestSlot], geometry: &Geometry, art: &Art) -> u64 {
    let mut rig = Rig::new(&Painter::<COLOUR_BITS>::new(geometry, &pictures(art, 0)));
    rig.set(&[("offer_count", slots.len() as i64), ("is_last_layer", 1)]);
    rig.pulse("page_is_free", 40_000);
    rig.pulse("start", 1);
    let (mut clocks, mut offered) = (0, None);
    while rig.get("done") == 0 {
        let index = rig.get("wanted_index") as usize;
        if let Some(&(style, sprite, x, width, height)) = slots.get(index)
            && offered.replace(index) != Some(index)
        {
            rig.set(&[
                ("offer_slot_style", style as i64),
                ("offer_slot_sprite", sprite.cast_signed()),
                ("offer_slot_x", x),
                ("offer_slot_width", width.cast_signed()),
                ("offer_slot_height", height.cast_signed()),
            ]);
        }
        rig.step(1);
        clocks += 1;
    }
    clocks
}

#[test]
fn the_painter_finishes_in_time_with_every_slot_at_its_largest() {
    for (scale, start_speed) in [(Scale::One, 6.0), (Scale::One, 1.0), (Scale::Two, 6.0)] {
        let (settings, art) =
            (Settings { start_speed, ..Settings::default() }, Art::builtin(scale));
        let geometry = crate::video::geometry(settings.mode, scale).unwrap();
        let painting = clocks_to_paint(&busiest_picture(&settings, &art), &geometry, &art);
        let (needed, allowed) =
            (TICK_CLOCKS + painting, budget::worst_case_clocks(&settings, &geometry, &art));
        println!(
            "{scale:?} from speed {start_speed}: {needed} clocks, and {allowed} in the budget"
        );
        assert!(allowed / 2 < needed && needed <= allowed, "{needed} against {allowed}");
        for geometry in VideoMode::ALL.iter().flat_map(|&mode| crate::video::geometry(mode, scale))
        {
            assert!(allowed <= budget::available_clocks(&settings, &geometry), "{geometry:?}");
        }
    }
}

#[test]
fn no_element_offers_more_slots_than_it_declares() {
    let settings =
        Settings { start_speed: 9.0, night_interval: 20, lives: 9, ..Settings::default() };
    let slots_of = |load: &Load| match *load {
        Load::Strip(count, _) => count,
        Load::Dino => 4,
        _ => 1,
    };
    let drawings = elements::drawings(&settings);
    let mut rig = Rig::new(&Game::new(&settings));
    rig.pulse("reset", 4);
    let mut most = vec![0; drawings.len()];
    for tick in 0..1200 {
        rig.set(&[
            ("controls_jump", (tick > 20 && tick / 8 % 2 == 1).into()),
            ("controls_xray", 1),
            ("controls_test_pattern", (tick == 20).into()),
        ]);
        rig.pulse("tick", 1);
        rig.wait_for("done");
        for layer in (0..drawings.len()).filter(|_| tick % 20 == 0) {
            rig.set(&[("wanted_layer", layer as i64)]);
            let (count, is_shown) = (rig.get("offer_count"), |index: &u64| {
                rig.set(&[("wanted_index", *index as i64)]);
                rig.step(1);
                let style = rig.get("offer_slot_style");
                let is_rectangle = style == Style::Outline as u64 || style == Style::Solid as u64;
                style != Style::Hidden as u64 && (!is_rectangle || rig.get("offer_slot_height") > 0)
            });
            most[layer] = most[layer].max((0..count).filter(is_shown).count() as u64);
        }
        rig.step(1);
    }
    for ((name, drawing), most) in elements::NAMES.iter().zip(&drawings).zip(most) {
        let declared: u64 = drawing.busiest.iter().map(slots_of).sum();
        assert!(most <= declared && (most > 0) == (declared > 0), "{name}: {most} of {declared}");
    }
}

#[test]
fn a_game_clock_too_slow_for_the_busiest_picture_is_refused() {
    let settings = Settings { game_clock_hz: 10_000_000, ..Settings::default() };
    let refusal = Circuit::new(&settings, &Art::builtin(Scale::Two)).unwrap_err();
    assert!(refusal.to_string().contains("faster game clock"), "{refusal}");
}

#[test]
fn the_page_on_screen_is_never_written_even_when_the_painter_is_late() {
    let mode = VideoMode::named("640x480").unwrap();
    let settings = Settings { mode, ..Settings::default() };
    let circuit = Circuit::new(&settings, &Art::builtin(Scale::One)).unwrap();
    let pixel_clock = ClockTiming::from_hz(mode.pixel_hz);
    for (game_hz, is_late) in
        [(100_000_000, false), (33_333_333, false), (3_000_000, true), (1_100_000, true)]
    {
        let game_clock = ClockTiming::from_hz(game_hz);
        let setup = Setup::default()
            .clock("pixel_clock", pixel_clock)
            .clock("game_clock", game_clock)
            .watch("pixel_clock", &["video.flip.front"])
            .watch("game_clock", &["video.flip.back", "video.painter.write_enable"]);
        let mut engine = Engine::new(circuit.design(), &setup).unwrap();
        engine.step("pixel_clock", 12 * mode.frame_clocks()).unwrap();
        assert_eq!(engine.peek("painter_overrun").unwrap() == 1, is_late, "at {game_hz} Hz");

        let (flips, writes) = (engine.take_changes(0), engine.take_changes(1));
        assert!(flips.len() >= if is_late { 3 } else { 12 }, "at {game_hz} Hz: {flips:?}");
        let flips_before = |edge: u64| {
            flips.partition_point(|flip| pixel_clock.time_of(flip.edge) <= game_clock.time_of(edge))
        };
        let bursts = writes.windows(2).filter(|pair| pair[0].value & 0b10 != 0);
        for [Change { edge, value }, end] in bursts.map(|pair| [pair[0], pair[1]]) {
            assert_eq!(flips_before(edge), flips_before(end.edge), "a flip during a write");
            // Page 0 is on screen at first.
            assert_ne!(value & 1, flips_before(edge) as u64 % 2, "at {game_hz} Hz, edge {edge}");
        }
    }
}
