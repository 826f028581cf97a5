use crate::slot::{FIELD_HEIGHT, FIELD_WIDTH};
use dino_files::InputError;
use dino_sprites::Scale;
use dino_video::VideoMode;

/// How the framebuffer lies on the screen. It fills the width, and is centred in the height.
#[derive(Clone, Copy, Debug)]
pub struct Geometry {
    pub mode: VideoMode,
    /// Framebuffer pixels to a game pixel: 1 or 2.
    pub scale: u64,
    /// Screen pixels to a framebuffer pixel: 1 or 2.
    pub zoom: u64,
}

impl Geometry {
    pub fn new(mode: VideoMode, scale: Scale) -> Result<Self, InputError> {
        let scale = u64::from(scale.factor());
        match u64::from(mode.horizontal.visible) / (FIELD_WIDTH * scale) {
            0 => Err(InputError::new(format!(
                "2x art is {} pixels wide and does not fit {}; use 1x art or a wider mode",
                FIELD_WIDTH * scale,
                mode.name
            ))),
            zoom => Ok(Self { mode, scale, zoom }),
        }
    }

    /// The framebuffer's width.
    pub fn columns(&self) -> u64 {
        FIELD_WIDTH * self.scale
    }

    /// The framebuffer's height.
    pub fn rows(&self) -> u64 {
        FIELD_HEIGHT * self.scale
    }

    /// The screen lines that the playfield covers.
    pub fn playfield_lines(&self) -> std::ops::Range<u64> {
        let height = self.rows() * self.zoom;
        let top = (u64::from(self.mode.vertical.visible) - height) / 2;
        top..top + height
    }
}
