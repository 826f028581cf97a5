use crate::slot::Layer;
use dino_netlist::prelude::*;

/// Gives each element its turn, in order.
#[block]
pub struct Sequencer {
    /// Hold it high until `done`. While it is low, the first element is next.
    pub run: In<bool>,
    /// The current element needs another clock.
    pub busy: In<bool>,
    #[log(turn)]
    pub current: Out<Register<Layer>>,
    /// High on the last clock of the last turn.
    pub done: Out<bool>,
    last_element: Parameter<Layer>,
}

#[logic]
impl Sequencer {
    pub fn new(last: u64) -> Self {
        Self {
            current: Register::up_to(last),
            last_element: Parameter::new(last),
            ..Self::default()
        }
    }

    fn logic() {
        done = run && !busy && current == last_element;
        if !run || done {
            next.current = 0;
        } else if !busy {
            next.current += 1;
        }

        assert!(current <= last_element, "exactly one element has the turn");
        assert!(!past(run && busy) || current == past(current), "a busy element keeps its turn");
    }
}
