//! The circular queue, against the standard library's.

use super::{Dice, Rig};
use crate::game::parts::queue::Queue;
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
