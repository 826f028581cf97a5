//! The waiting dino's three blinks.

use super::random::Random;

#[derive(Clone, Debug, Default)]
pub struct Blink {
    pub is_shut: bool,
    ticks: i32,
    done: i32,
    due_at_tick: Option<i32>,
}

impl Blink {
    pub fn tick(&mut self, random: &mut Random) {
        let due = *self.due_at_tick.get_or_insert_with(|| self.ticks + random.below(420));
        if self.done < 3 && self.ticks >= due {
            self.is_shut = self.ticks % 40 < 20;
            if !self.is_shut {
                (self.done, self.due_at_tick) = (self.done + 1, None);
            }
        }
        self.ticks += 1;
    }

    pub fn is_exhaling(&self) -> bool {
        self.ticks % 80 >= 40
    }
}
