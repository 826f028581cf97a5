//! The circular queue, against the standard library's.

use super::{Dice, Rig};
use crate::Settings;
use crate::game::elements::obstacles::most_at_once;
use dino_blocks::Queue;
use dino_netlist::prelude::Bits;
use std::collections::VecDeque;

#[test]
fn it_keeps_its_order_and_never_overflows_at_any_capacity() {
    let mut dice = Dice::default();
    for capacity in 1..=7 {
        let (mut rig, mut items) = (Rig::new(&Queue::<Bits<8>>::new(capacity)), VecDeque::new());
        for _ in 0..2000 {
            let (item, count) = (dice.below(256), items.len() as u64);
            rig.set(&[("new_item", item.cast_signed()), ("position", count.cast_signed())]);
            match dice.below(100) {
                0 => {
                    rig.pulse("clear", 1);
                    items.clear();
                }
                1..20 if count > 0 => {
                    let position = dice.below(count);
                    rig.set(&[("position", position.cast_signed())]);
                    rig.pulse("replace", 1);
                    items[position as usize] = item;
                }
                20..63 => {
                    rig.pulse("push", 1);
                    items.extend((count < capacity).then_some(item));
                }
                _ => {
                    rig.pulse("pop", 1);
                    items.pop_front();
                }
            }
            let count = rig.get("count");
            assert_eq!(rig.get("is_full") == 1, count == capacity);
            let read = |position: u64| {
                rig.set(&[("position", position.cast_signed())]);
                rig.get("item")
            };
            assert_eq!(VecDeque::from_iter((0..count).map(read)), items, "capacity {capacity}");
        }
    }
}

#[test]
fn the_obstacles_queue_has_room_for_the_tightest_course_at_any_start_speed() {
    for thousandths in (1000..=20_000).step_by(20) {
        // Nothing but single small cacti, each with the least gap, moving a pixel at a time.
        let gap = (17 * thousandths + 500) / 1000 + 72;
        let (mut right_edges, mut most) = (Vec::new(), 0);
        for _ in 0..1500 {
            right_edges.iter_mut().for_each(|edge| *edge -= 1);
            right_edges.retain(|&edge| edge > 0);
            if right_edges.last().is_none_or(|edge| edge + gap < 640) {
                right_edges.push(640 + 17 + 17);
            }
            most = most.max(right_edges.len() as u64);
        }
        let start_speed = f64::from(thousandths) / 1000.0;
        let capacity = most_at_once(&Settings { start_speed, ..Settings::default() });
        assert!((most..=7).contains(&capacity), "{most} in {capacity} at speed {start_speed}");
    }
}
