use dino_netlist::prelude::*;

/// A place in a queue, counting from the oldest item, or a count of items.
pub type Position = Bits<3>;

/// The largest capacity.
pub const MOST_ITEMS: usize = 7;

/// A circular queue of up to seven items, with one port to read and write them.
///
/// `item` follows `position` with no clock, and means nothing from `count` on. To add an item, set
/// `position` to `count` and raise `push`. Never push and pop on one clock. A push on a full queue
/// is ignored, and so is a pop on an empty one.
#[block]
pub struct Queue<T: Synth> {
    /// Drop every item.
    pub clear: In<bool>,
    /// Which item `item`, `replace` and `push` mean.
    pub position: In<Position>,
    /// Replace the item at `position` with `new_item`.
    pub replace: In<bool>,
    /// Add `new_item`.
    pub push: In<bool>,
    /// Drop the oldest item.
    pub pop: In<bool>,
    /// For `replace` and `push`.
    pub new_item: In<T>,
    /// The item at `position`.
    pub item: Out<T>,
    /// How many items there are.
    pub count: Out<Register<Position>>,
    /// There is no room for another.
    pub is_full: Out<bool>,
    capacity: Parameter<Position>,
    /// The bits that a cell's number can have. Synthesis cannot see that the rest stay 0.
    cell_mask: Parameter<Position>,
    /// The cell that holds the oldest item.
    head: Register<Position>,
    /// Those from `capacity` on are never written, so they cost nothing.
    cells: [Register<T>; MOST_ITEMS],
}

#[logic]
impl<T: Synth> Queue<T> {
    /// An empty queue.
    ///
    /// # Panics
    ///
    /// If `capacity` is not from 1 to 7.
    pub fn new(capacity: u64) -> Self {
        assert!(
            (1..=MOST_ITEMS as u64).contains(&capacity),
            "a queue holds 1 to 7 items, not {capacity}"
        );
        let cell_mask = Parameter::new(capacity.next_power_of_two() - 1);
        Self { capacity: Parameter::new(capacity), cell_mask, ..Self::default() }
    }

    fn logic() {
        is_full = count == capacity;
        // The cells from `head` to the end of the circle.
        let room_ahead = capacity - head;
        let wrapped = if position < room_ahead {
            head + position
        } else if position < capacity {
            position - room_ahead
        } else {
            0
        };
        // The cell that `position` names.
        let chosen = wrapped & cell_mask;
        item = cells[chosen];

        let writes = replace || (push && !is_full);
        for i in 0..MOST_ITEMS {
            if writes && chosen == i && capacity > i {
                next.cells[i] = new_item;
            }
        }

        if clear {
            next.head = 0;
            next.count = 0;
        } else if push && !is_full {
            next.count += 1;
        } else if pop && count != 0 {
            next.count -= 1;
            next.head = if room_ahead == 1 { 0 } else { (head + 1) & cell_mask };
        }

        assume!(!(push && pop), "there is no push and pop on one clock");
        assume!(!push || position == count, "a push goes to the end");
        assert!(count <= capacity && head < capacity, "the queue never overflows");
        cover!(is_full, "the queue fills");
    }
}
