use super::geometry::Geometry;
use dino_netlist::prelude::*;

type Column = Bits<11>;
type Line = Bits<10>;

/// From `fetching` to a colour leaving the palette: the strobe, two in RAM, the index, the ROM.
const FETCH_LEAD_CLOCKS: u64 = 5;
/// The last two of those.
const EDGE_LEAD_CLOCKS: u64 = 2;

/// Where the beam is, in the form that scan-out needs.
#[value]
pub struct Beam {
    /// The two syncs, at the pins' polarity.
    pub hsync: bool,
    pub vsync: bool,
    pub is_visible: bool,
    /// High on the playfield's lines for as long as `is_visible`, but a few clocks ahead of it.
    pub fetching: bool,
    /// The pixel that is visible two clocks from now is one of the screen's outermost.
    pub nears_edge: bool,
    /// Vertical blanking. It is low during a reset.
    pub blanking: bool,
}

/// Counts out a video mode's lines and frames.
///
/// A line starts with its sync pulse, so that both syncs change together, as the standards draw
/// them. A frame starts with vertical blanking, and so does the first after a reset. Every flag is
/// a register that flips when a counter reaches a constant, which keeps this fast.
#[block]
pub struct Timing {
    pub reset: In<bool>,
    pub beam: Out<Register<Beam>>,
    pub playfield_lines: Out<Register<bool>>,
    hsync_level: Parameter<bool>,
    vsync_level: Parameter<bool>,
    hsync_end: Parameter<Column>,
    fetch_start: Parameter<Column>,
    visible_start: Parameter<Column>,
    fetch_end: Parameter<Column>,
    visible_end: Parameter<Column>,
    last_column: Parameter<Column>,
    before_left_edge: Parameter<Column>,
    before_right_edge: Parameter<Column>,
    vsync_start: Parameter<Line>,
    vsync_end: Parameter<Line>,
    blanking_end: Parameter<Line>,
    playfield_start: Parameter<Line>,
    playfield_end: Parameter<Line>,
    last_line: Parameter<Line>,
    column: Register<Column>,
    line: Register<Line>,
}

#[logic]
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
            before_left_edge: Parameter::new(visible_start - EDGE_LEAD_CLOCKS),
            before_right_edge: Parameter::new(visible_end - 1 - EDGE_LEAD_CLOCKS),
            vsync_start: Parameter::new(u64::from(down.front_porch)),
            vsync_end: Parameter::new(u64::from(down.front_porch + down.sync)),
            blanking_end: Parameter::new(blanking_end),
            playfield_start: Parameter::new(blanking_end + playfield.start),
            playfield_end: Parameter::new(blanking_end + playfield.end),
            last_line: Parameter::new(u64::from(down.total() - 1)),
            beam: Register::new(idle),
            ..Self::default()
        }
    }

    fn logic() {
        next.column += 1;
        next.beam.nears_edge = column == before_left_edge
            || column == before_right_edge
            || line == blanking_end
            || line == last_line;
        if column == 0 {
            next.beam.hsync = hsync_level;
            if line == 0 {
                next.beam.blanking = true;
            } else if line == vsync_start {
                next.beam.vsync = vsync_level;
            } else if line == vsync_end {
                next.beam.vsync = !vsync_level;
            } else if line == blanking_end {
                next.beam.blanking = false;
            } else if line == playfield_start {
                next.playfield_lines = true;
            } else if line == playfield_end {
                next.playfield_lines = false;
            }
        } else if column == hsync_end {
            next.beam.hsync = !hsync_level;
        } else if column == fetch_start {
            next.beam.fetching = playfield_lines;
        } else if column == visible_start {
            next.beam.is_visible = !beam.blanking;
        } else if column == fetch_end {
            next.beam.fetching = false;
        } else if column == visible_end {
            next.beam.is_visible = false;
        } else if column == last_column {
            next.column = 0;
            next.line = if line == last_line { 0 } else { line + 1 };
        }

        if reset {
            next.column = 0;
            next.line = 0;
            next.beam = Beam { hsync: !hsync_level, vsync: !vsync_level, ..Beam::default() };
            next.playfield_lines = false;
        }
    }
}
