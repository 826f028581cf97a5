use dino_netlist::prelude::*;

/// Decides which of two pages is shown and which is painted, across the two clocks.
///
/// The game side names the page that it finished last. The pixel side takes that page just before
/// the playfield's first line, and names the page that it shows. Only when the two agree is the
/// other page free, so the page on screen is never written, whatever the clocks' speeds.
#[block]
pub struct PageFlip {
    pub game_clock: In<Clock>,
    pub game_reset: In<bool>,
    /// High for one clock when the back page is finished.
    pub painted: In<bool>,
    pub back: Out<bool>,
    /// The back page may be cleared and painted. It goes low on the clock after `painted`.
    pub back_is_free: Out<bool>,
    pub pixel_clock: In<Clock>,
    pub pixel_reset: In<bool>,
    pub playfield_lines: In<bool>,
    #[on(pixel_clock)]
    pub front: Out<Register<bool>>,
    /// The front page has been painted since the last reset.
    #[on(pixel_clock)]
    pub has_picture: Out<Register<bool>>,
    /// There was no new page in time, at least once since the last reset.
    #[on(pixel_clock)]
    pub overrun: Out<Register<bool>>,
    #[on(game_clock)]
    finished: Register<bool>,
    #[on(pixel_clock)]
    was_in_playfield: Register<bool>,
    #[on(pixel_clock)]
    finished_seen: Synchronizer,
    #[on(game_clock)]
    shown_seen: Synchronizer,
    #[on(game_clock)]
    scanning_seen: Synchronizer,
}

#[logic]
impl PageFlip {
    fn logic() {
        shown_seen = In { raw: front };
        scanning_seen = In { raw: playfield_lines };
        back = !finished;
        // There is time to clear it below the playfield, so the two pages are never busy together.
        back_is_free = shown_seen.settled == finished && !scanning_seen.settled;
        if game_reset {
            next.finished = false;
        } else if painted {
            next.finished = back;
        }

        finished_seen = In { raw: finished };
        next.was_in_playfield = playfield_lines;
        if pixel_reset {
            next.front = false;
            next.has_picture = false;
            next.overrun = false;
        } else if playfield_lines && !was_in_playfield {
            if finished_seen.settled == front {
                next.overrun = true;
            } else {
                next.front = finished_seen.settled;
                next.has_picture = true;
            }
        }
    }
}
