use dino_netlist::prelude::*;
use dino_video::VideoMode;

type Column = Bits<14>;
type Line = Bits<12>;

/// Works out `de` from the two syncs, for a design that has none.
///
/// It is in step with the syncs, not a clock behind. It stays low until the first vertical pulse.
#[block]
pub struct DataEnable {
    /// These two are at the mode's own polarity.
    pub hsync: In<bool>,
    pub vsync: In<bool>,
    pub de: Out<Register<bool>>,
    hsync_level: Parameter<bool>,
    vsync_level: Parameter<bool>,
    half_line: Parameter<Column>,
    /// The last clock before the picture, and the picture's last.
    before_columns: Parameter<Column>,
    last_column: Parameter<Column>,
    before_lines: Parameter<Line>,
    last_line: Parameter<Line>,
    was_in_hsync: Register<bool>,
    /// A sync that powers up active has not begun a pulse.
    #[default(Register::new(true))]
    was_in_vsync: Register<bool>,
    has_seen_vsync: Register<bool>,
    /// Clocks since hsync began.
    column: Register<Column>,
    /// It is 1 from the hsync that is nearest to the start of vsync.
    line: Register<Line>,
}

#[logic]
impl DataEnable {
    pub fn new(mode: VideoMode) -> Self {
        let (across, down) = (mode.horizontal, mode.vertical);
        let (left, top) = (across.sync + across.back_porch, down.sync + down.back_porch);
        Self {
            hsync_level: Parameter::new(across.sync_is_high),
            vsync_level: Parameter::new(down.sync_is_high),
            half_line: Parameter::new(u64::from(across.total() / 2)),
            before_columns: Parameter::new(u64::from(left.saturating_sub(1))),
            last_column: Parameter::new(u64::from(left + across.visible - 1)),
            before_lines: Parameter::new(u64::from(top)),
            last_line: Parameter::new(u64::from(top + down.visible)),
            ..Self::default()
        }
    }

    fn logic() {
        next.was_in_hsync = hsync == hsync_level;
        next.was_in_vsync = vsync == vsync_level;
        let line_starts = hsync == hsync_level && !was_in_hsync;
        let frame_starts = vsync == vsync_level && !was_in_vsync;

        next.column = if line_starts { 1 } else { column + 1 };
        if frame_starts {
            next.has_seen_vsync = true;
            next.line = if line_starts || column <= half_line { 1 } else { 0 };
        } else if line_starts {
            next.line += 1;
        }

        if column == before_columns {
            next.de = has_seen_vsync && line > before_lines && line <= last_line;
        } else if column == last_column {
            next.de = false;
        }
    }
}
