use dino_netlist::prelude::*;

/// A place in a queue, counting from the oldest item, or a count of items.
pub type Position = Bits<3>;

/// A circular queue of up to seven items, with one port to read and write them.
///
/// `item` follows `position` with no clock, and means nothing from `count` on. To add an item, set
/// `position` to `count` and raise `push`. Never push and pop on one clock. A push on a full queue
/// is ignored, and so is a pop on an empty one.
#[derive(LogicBlock, Documented, Default)]
pub struct Queue<T: Synth> {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub position: Signal<In, Position>,
    /// Replace the item at `position` with `new_item`.
    pub replace: Signal<In, Bit>,
    pub push: Signal<In, Bit>,
    /// Drop the oldest item.
    pub pop: Signal<In, Bit>,
    pub new_item: Signal<In, T>,
    pub item: Signal<Out, T>,
    pub count: Signal<Out, Position>,
    pub is_full: Signal<Out, Bit>,
    capacity: Parameter<Position>,
    /// The cell that holds the oldest item.
    head: Register<Position>,
    length: Register<Position>,
    cells: Vec<Register<T>>,
    /// The cells from `head` to the end of the array.
    room_ahead: Signal<Local, Position>,
    /// The cell that `position` names.
    chosen: Signal<Local, Position>,
    writes: Signal<Local, Bit>,
}

impl<T: Synth> Queue<T> {
    pub fn new(capacity: u64) -> Self {
        Self {
            capacity: Parameter::new(capacity),
            head: Register::up_to(capacity - 1),
            length: Register::up_to(capacity),
            cells: (0..capacity).map(|_| Register::default()).collect(),
            ..Self::default()
        }
    }
}

#[circuit]
impl<T: Synth> Logic for Queue<T> {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, head, length);
        self.count.next = self.length.q.val();
        self.is_full.next = self.length.q.val() == self.capacity.val();
        self.room_ahead.next = self.capacity.val() - self.head.q.val();
        if self.position.val() < self.room_ahead.val() {
            self.chosen.next = self.head.q.val() + self.position.val();
        } else if self.position.val() < self.capacity.val() {
            self.chosen.next = self.position.val() - self.room_ahead.val();
        } else {
            self.chosen.next = 0.into();
        }
        self.item.next = self.cells[self.chosen.val().index()].q.val();

        self.writes.next = self.replace.val() || (self.push.val() && !self.is_full.val());
        for i in 0..self.cells.len() {
            self.cells[i].clock.next = self.clock.val();
            self.cells[i].d.next = self.cells[i].q.val();
            if self.writes.val() && self.chosen.val().index() == i {
                self.cells[i].d.next = self.new_item.val();
            }
        }

        if self.clear.val() {
            self.head.d.next = 0.into();
            self.length.d.next = 0.into();
        } else if self.push.val() && !self.is_full.val() {
            self.length.d.next = self.length.q.val() + 1;
        } else if self.pop.val() && self.length.q.val().any() {
            self.length.d.next = self.length.q.val() - 1;
            self.head.d.next = self.head.q.val() + 1;
            if self.room_ahead.val() == 1 {
                self.head.d.next = 0.into();
            }
        }
    }
}
