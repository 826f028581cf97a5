use super::element::{Choice, Socket};
use crate::slot::SlotList;
use dino_netlist::prelude::*;

/// Gives each element its turn in order, and shows the painter each element's slots as a layer.
#[derive(LogicBlock, Documented, Default)]
pub struct Sequencer {
    pub clock: Signal<In, Clock>,
    /// Hold it high until `done`. While it is low, the first element is next.
    pub run: Signal<In, Bit>,
    /// High on the last clock of the last turn.
    pub done: Signal<Out, Bit>,
    /// What the element whose turn it is asks of the random numbers.
    pub random_range: Signal<Out, Choice>,
    pub slots: SlotList,
    pub sockets: Vec<Socket>,
    last_element: Parameter<Bits<5>>,
    turn_is_over: Signal<Local, Bit>,
    current: Register<Bits<5>>,
}

impl Sequencer {
    /// A sequencer for 1 to 32 elements.
    pub fn new(elements: usize) -> Self {
        let last = elements as u64 - 1;
        Self {
            sockets: (0..elements).map(|_| Socket::default()).collect(),
            last_element: Parameter::new(last),
            current: Register::up_to(last),
            ..Self::default()
        }
    }
}

#[circuit]
impl Logic for Sequencer {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, current);
        for i in 0..self.sockets.len() {
            self.sockets[i].turn.next = self.run.val() && self.current.q.val().index() == i;
            self.sockets[i].drawn.next = !self.run.val() && self.slots.layer.val().index() == i;
        }

        self.turn_is_over.next =
            self.run.val() && self.sockets[self.current.q.val().index()].done.val();
        self.done.next = self.turn_is_over.val() && self.current.q.val() == self.last_element.val();
        if !self.run.val() || self.done.val() {
            self.current.d.next = 0.into();
        } else if self.turn_is_over.val() {
            self.current.d.next = self.current.q.val() + 1;
        }
        self.random_range.next = 0.into();
        if self.run.val() {
            self.random_range.next = self.sockets[self.current.q.val().index()].random_range.val();
        }

        self.slots.is_last_layer.next = self.slots.layer.val() == self.last_element.val();
        self.slots.count.next = self.sockets[self.slots.layer.val().index()].slot_count.val();
        self.slots.slot.next = self.sockets[self.slots.layer.val().index()].slot.val();
    }
}
