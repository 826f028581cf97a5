use dino_netlist::prelude::*;
use dino_video::VideoMode;

/// A position on the screen, across or down. It is past the picture during blanking.
pub type Coordinate = Bits<12>;

/// Video timing for a design that works out each pixel as the beam reaches it.
///
/// Every output is about the same clock. To keep the syncs in step with a colour, pass both through
/// one register. A reset goes to the start of vertical blanking, so a tick comes before any picture.
#[block]
pub struct Sweep {
    /// On this clock.
    pub reset: In<bool>,
    /// 0 is the left edge.
    pub x: Out<Register<Coordinate>>,
    /// 0 is the top.
    pub y: Out<Register<Coordinate>>,
    /// The beam is inside the picture. The colour must be 0 when it is not.
    pub is_visible: Out<bool>,
    /// At the mode's polarity.
    pub hsync: Out<bool>,
    /// At the mode's polarity.
    pub vsync: Out<bool>,
    /// High for one clock a frame, just below the picture: the time to move things.
    pub tick: Out<bool>,
    width: Parameter<Coordinate>,
    hsync_start: Parameter<Coordinate>,
    hsync_end: Parameter<Coordinate>,
    last_x: Parameter<Coordinate>,
    hsync_level: Parameter<bool>,
    height: Parameter<Coordinate>,
    vsync_start: Parameter<Coordinate>,
    vsync_end: Parameter<Coordinate>,
    last_y: Parameter<Coordinate>,
    vsync_level: Parameter<bool>,
}

#[logic]
impl Sweep {
    /// Its clock must run at the mode's pixel rate.
    pub fn new(mode: VideoMode) -> Self {
        let (across, down) = (mode.horizontal, mode.vertical);
        let at = |position: u32| Parameter::new(u64::from(position));
        Self {
            width: at(across.visible),
            hsync_start: at(across.visible + across.front_porch),
            hsync_end: at(across.total() - across.back_porch),
            last_x: at(across.total() - 1),
            hsync_level: Parameter::new(across.sync_is_high),
            height: at(down.visible),
            vsync_start: at(down.visible + down.front_porch),
            vsync_end: at(down.total() - down.back_porch),
            last_y: at(down.total() - 1),
            vsync_level: Parameter::new(down.sync_is_high),
            ..Self::default()
        }
    }

    fn logic() {
        is_visible = x < width && y < height;
        hsync = (x >= hsync_start && x < hsync_end) == hsync_level;
        vsync = (y >= vsync_start && y < vsync_end) == vsync_level;
        tick = x == 1 && y == height;
        if reset {
            next.x = 0;
            next.y = height;
        } else if x == last_x {
            next.x = 0;
            next.y = if y == last_y { 0 } else { y + 1 };
        } else {
            next.x += 1;
        }
    }
}
