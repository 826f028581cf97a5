use dino_netlist::prelude::*;

/// Decides which of two pages is shown and which is painted, across the two clocks.
///
/// The game side names the page that it finished last. The pixel side takes that page just before
/// the playfield's first line, and names the page that it shows. Only when the two agree is the
/// other page free, so the page on screen is never written, whatever the clocks' speeds.
#[derive(LogicBlock, Documented, Default)]
pub struct PageFlip {
    pub game_clock: Signal<In, Clock>,
    pub game_reset: Signal<In, Bit>,
    /// High for one clock when the back page is finished.
    pub painted: Signal<In, Bit>,
    pub back: Signal<Out, Bit>,
    /// The back page may be cleared and painted. It goes low on the clock after `painted`.
    pub back_is_free: Signal<Out, Bit>,
    pub pixel_clock: Signal<In, Clock>,
    pub pixel_reset: Signal<In, Bit>,
    pub playfield_lines: Signal<In, Bit>,
    pub front: Signal<Out, Bit>,
    /// The front page has been painted since the last reset.
    pub has_picture: Signal<Out, Bit>,
    /// There was no new page in time, at least once since the last reset.
    pub overrun: Signal<Out, Bit>,
    finished: Register<Bit>,
    shown: Register<Bit>,
    was_in_playfield: Register<Bit>,
    has_flipped: Register<Bit>,
    was_late: Register<Bit>,
    finished_seen: Synchronizer,
    shown_seen: Synchronizer,
    scanning_seen: Synchronizer,
}

#[circuit]
impl Logic for PageFlip {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, game_clock, finished);
        clock!(self, game_clock, shown_seen, scanning_seen);
        self.shown_seen.raw.next = self.shown.q.val();
        self.scanning_seen.raw.next = self.playfield_lines.val();
        self.back.next = !self.finished.q.val();
        // There is time to clear it below the playfield, so the two pages are never busy together.
        self.back_is_free.next = self.shown_seen.settled.val() == self.finished.q.val()
            && !self.scanning_seen.settled.val();
        if self.game_reset.val() {
            self.finished.d.next = false;
        } else if self.painted.val() {
            self.finished.d.next = self.back.val();
        }

        dff_setup!(self, pixel_clock, shown, was_in_playfield, has_flipped, was_late);
        clock!(self, pixel_clock, finished_seen);
        self.finished_seen.raw.next = self.finished.q.val();
        self.front.next = self.shown.q.val();
        self.has_picture.next = self.has_flipped.q.val();
        self.overrun.next = self.was_late.q.val();
        self.was_in_playfield.d.next = self.playfield_lines.val();
        if self.pixel_reset.val() {
            self.shown.d.next = false;
            self.has_flipped.d.next = false;
            self.was_late.d.next = false;
        } else if self.playfield_lines.val() && !self.was_in_playfield.q.val() {
            if self.finished_seen.settled.val() == self.shown.q.val() {
                self.was_late.d.next = true;
            } else {
                self.shown.d.next = self.finished_seen.settled.val();
                self.has_flipped.d.next = true;
            }
        }
    }
}
