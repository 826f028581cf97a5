use super::geometry::Geometry;
use super::scanout::FETCH_LEAD_CLOCKS;
use dino_netlist::prelude::*;

/// Where the beam is, in the form that scan-out needs.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Beam {
    /// The two syncs, at the pins' polarity.
    pub hsync: Bit,
    pub vsync: Bit,
    pub is_visible: Bit,
    /// High on the playfield's lines for as long as `is_visible`, but a few clocks ahead of it.
    pub fetching: Bit,
    pub blanking: Bit,
}

/// Counts out a video mode's lines and frames.
///
/// A line starts with its sync pulse, so that both syncs change together, as the standards draw
/// them. A frame starts with vertical blanking, and so does the first after a reset. Every flag is
/// a register that flips when a counter reaches a constant, which keeps this fast.
#[derive(LogicBlock, Documented, Default)]
pub struct Timing {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub beam: Signal<Out, Beam>,
    /// Vertical blanking. It is low during a reset.
    pub blanking: Signal<Out, Bit>,
    pub playfield_lines: Signal<Out, Bit>,
    hsync_level: Parameter<Bit>,
    vsync_level: Parameter<Bit>,
    hsync_end: Parameter<Bits<11>>,
    fetch_start: Parameter<Bits<11>>,
    visible_start: Parameter<Bits<11>>,
    fetch_end: Parameter<Bits<11>>,
    visible_end: Parameter<Bits<11>>,
    last_column: Parameter<Bits<11>>,
    vsync_start: Parameter<Bits<10>>,
    vsync_end: Parameter<Bits<10>>,
    blanking_end: Parameter<Bits<10>>,
    playfield_start: Parameter<Bits<10>>,
    playfield_end: Parameter<Bits<10>>,
    last_line: Parameter<Bits<10>>,
    column: Register<Bits<11>>,
    line: Register<Bits<10>>,
    flags: Register<Beam>,
    in_playfield: Register<Bit>,
}

impl Timing {
    pub fn new(geometry: &Geometry) -> Self {
        let (across, down) = (geometry.mode.horizontal, geometry.mode.vertical);
        let visible_start = u64::from(across.sync + across.back_porch);
        let visible_end = visible_start + u64::from(across.visible);
        let blanking_end = u64::from(down.blanking());
        let playfield = geometry.playfield_lines();
        let idle =
            Beam { hsync: !across.sync_is_high, vsync: !down.sync_is_high, ..Beam::default() };
        Self {
            hsync_level: Parameter::new(across.sync_is_high),
            vsync_level: Parameter::new(down.sync_is_high),
            hsync_end: Parameter::new(u64::from(across.sync)),
            fetch_start: Parameter::new(visible_start - FETCH_LEAD_CLOCKS),
            visible_start: Parameter::new(visible_start),
            fetch_end: Parameter::new(visible_end - FETCH_LEAD_CLOCKS),
            visible_end: Parameter::new(visible_end),
            last_column: Parameter::new(u64::from(across.total() - 1)),
            vsync_start: Parameter::new(u64::from(down.front_porch)),
            vsync_end: Parameter::new(u64::from(down.front_porch + down.sync)),
            blanking_end: Parameter::new(blanking_end),
            playfield_start: Parameter::new(blanking_end + playfield.start),
            playfield_end: Parameter::new(blanking_end + playfield.end),
            last_line: Parameter::new(u64::from(down.total() - 1)),
            flags: Register::new(idle),
            ..Self::default()
        }
    }
}

#[circuit]
impl Logic for Timing {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, column, line, flags, in_playfield);
        self.beam.next = self.flags.q.val();
        self.blanking.next = self.flags.q.val().blanking;
        self.playfield_lines.next = self.in_playfield.q.val();

        self.column.d.next = self.column.q.val() + 1;
        if !self.column.q.val().any() {
            self.flags.d.next.hsync = self.hsync_level.val();
            if !self.line.q.val().any() {
                self.flags.d.next.blanking = true;
            } else if self.line.q.val() == self.vsync_start.val() {
                self.flags.d.next.vsync = self.vsync_level.val();
            } else if self.line.q.val() == self.vsync_end.val() {
                self.flags.d.next.vsync = !self.vsync_level.val();
            } else if self.line.q.val() == self.blanking_end.val() {
                self.flags.d.next.blanking = false;
            } else if self.line.q.val() == self.playfield_start.val() {
                self.in_playfield.d.next = true;
            } else if self.line.q.val() == self.playfield_end.val() {
                self.in_playfield.d.next = false;
            }
        } else if self.column.q.val() == self.hsync_end.val() {
            self.flags.d.next.hsync = !self.hsync_level.val();
        } else if self.column.q.val() == self.fetch_start.val() {
            self.flags.d.next.fetching = self.in_playfield.q.val();
        } else if self.column.q.val() == self.visible_start.val() {
            self.flags.d.next.is_visible = !self.flags.q.val().blanking;
        } else if self.column.q.val() == self.fetch_end.val() {
            self.flags.d.next.fetching = false;
        } else if self.column.q.val() == self.visible_end.val() {
            self.flags.d.next.is_visible = false;
        } else if self.column.q.val() == self.last_column.val() {
            self.column.d.next = 0.into();
            self.line.d.next = self.line.q.val() + 1;
            if self.line.q.val() == self.last_line.val() {
                self.line.d.next = 0.into();
            }
        }

        if self.reset.val() {
            self.column.d.next = 0.into();
            self.line.d.next = 0.into();
            self.flags.d.next.hsync = !self.hsync_level.val();
            self.flags.d.next.vsync = !self.vsync_level.val();
            self.flags.d.next.is_visible = false;
            self.flags.d.next.fetching = false;
            self.flags.d.next.blanking = false;
            self.in_playfield.d.next = false;
        }
    }
}
