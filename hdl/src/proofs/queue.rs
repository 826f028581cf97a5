use dino_blocks::{Position, Queue};
use dino_netlist::prelude::*;

type Item = Bits<3>;

/// Follows one item, chosen at will, from its push to its pop.
#[block]
pub struct QueueOrder {
    pub clear: In<bool>,
    pub push: In<bool>,
    pub pop: In<bool>,
    pub look_at: In<Position>,
    pub new_item: In<Item>,
    /// Follow the item that is being pushed.
    pub follow: In<bool>,
    is_following: Register<bool>,
    place: Register<Position>,
    followed: Register<Item>,
    #[default(Queue::new(6))]
    queue: Queue<Item>,
}

#[logic]
impl QueueOrder {
    fn logic() {
        let position = if push { queue.count } else { look_at };
        queue = In { clear, position, replace: false, push, pop: pop && !push, new_item };
        if clear {
            next.is_following = false;
        } else if push {
            if follow && !is_following && !queue.is_full {
                next.is_following = true;
                next.place = queue.count;
                next.followed = new_item;
            }
        } else if pop {
            next.is_following &= place != 0;
            next.place -= 1;
        }

        if is_following {
            assert!(place < queue.count, "no item is lost before its pop");
            assert!(position != place || queue.item == followed, "the queue keeps its order");
            cover!(place == 0 && past(place) == 1 && position == 0, "an item comes to the front");
        }
    }
}
