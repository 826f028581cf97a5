use super::framebuffer::Address;
use super::geometry::Geometry;
use super::sprite_rom::{self, Image, SpriteRom, TexelAddress};
use crate::slot::{Colour, Slot, Style, X, Y};
use dino_netlist::prelude::*;
use dino_sprites::{Art, Palette};

const TRANSPARENT: u64 = Palette::BACKGROUND as u64;
const INK: u64 = Palette::INK as u64;
const FADED_INK: u64 = Palette::FADED_INK as u64;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Step {
    Idle,
    Place,
    NewRow,
    Paint,
}

/// Paints one slot, a pixel a clock, clipped to the playfield.
///
/// Columns off the screen cost no time, and nor does the inside of an outline. Each row costs two
/// clocks more than its pixels. The last write leaves before `is_idle` rises.
#[derive(LogicBlock, Documented, Default)]
pub struct Blitter {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    /// Takes in `slot`, which must not be hidden, if `is_idle`.
    pub start: Signal<In, Bit>,
    pub slot: Signal<In, Slot>,
    pub is_idle: Signal<Out, Bit>,
    pub writes: Signal<Out, Bit>,
    pub address: Signal<Out, Address>,
    pub colour: Signal<Out, Colour>,
    /// A game pixel is 2 to the power of this many framebuffer pixels.
    scale_shift: Parameter<Bits<1>>,
    columns: Parameter<X>,
    rows: Parameter<Y>,
    step: Register<Step>,
    style: Register<Style>,
    paint: Register<Colour>,
    left: Register<X>,
    y: Register<Y>,
    width: Register<Bits<12>>,
    rows_left: Register<Bits<10>>,
    is_first_row: Register<Bit>,
    /// Counted from `left`.
    column: Register<Bits<12>>,
    /// The first texel of this row.
    source_row: Register<TexelAddress>,
    /// The write, a clock later, when its texel has come out of the ROM.
    is_pending: Register<Bit>,
    target: Register<Address>,
    is_sprite: Signal<Local, Bit>,
    x: Signal<Local, X>,
    last_column: Signal<Local, Bits<12>>,
    is_in_row: Signal<Local, Bit>,
    /// In the hollow of an outline, or on its left side.
    is_before_far_side: Signal<Local, Bit>,
    /// The row's address, in units of a fifth of a row.
    fifths: Signal<Local, Address>,
    images: Rom<Image, 9>,
    atlas: SpriteRom,
}

impl Blitter {
    pub fn new(geometry: &Geometry, art: &Art, first_outfit: usize) -> Self {
        Self {
            scale_shift: Parameter::new(geometry.scale - 1),
            columns: Parameter::new(geometry.columns()),
            rows: Parameter::new(geometry.rows()),
            source_row: Register::up_to(art.atlas().texels().len() as u64 - 1),
            target: Register::up_to(geometry.columns() * geometry.rows()),
            images: Rom::new(
                sprite_rom::placements(art, first_outfit).into_iter().map(Image::from),
            ),
            atlas: SpriteRom::new(art),
            ..Self::default()
        }
    }
}

#[circuit]
impl Logic for Blitter {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, step, style, paint, left, y, width, rows_left, is_first_row);
        dff_setup!(self, clock, column, source_row, is_pending, target);
        clock!(self, clock, images, atlas);
        self.is_idle.next = self.step.q.val() == Step::Idle;
        self.images.enable.next = self.start.val();
        self.images.address.next = self.slot.val().sprite;
        self.is_sprite.next =
            self.style.q.val() == Style::Sprite || self.style.q.val() == Style::Faded;
        self.x.next = self.left.q.val() + self.column.q.val();
        self.last_column.next = self.width.q.val() - 1;
        self.is_in_row.next =
            self.column.q.val() < self.width.q.val() && self.x.val() < self.columns.val();
        self.is_before_far_side.next = self.style.q.val() == Style::Outline
            && !self.is_first_row.q.val()
            && self.rows_left.q.val() != 1
            && self.column.q.val() != self.last_column.val();
        // A row is 5 × 128 pixels, or twice that, so finding it takes one addition.
        self.fifths.next =
            (bit_cast::<19, 10>(self.y.q.val()) << 2) + bit_cast::<19, 10>(self.y.q.val());

        self.is_pending.d.next = false;
        match self.step.q.val() {
            Step::Idle => {
                if self.start.val() {
                    self.step.d.next = Step::Place;
                    self.style.d.next = self.slot.val().style;
                    self.paint.d.next = self.slot.val().colour;
                    self.left.d.next = self.slot.val().x << self.scale_shift.val();
                    self.y.d.next = self.slot.val().y << self.scale_shift.val();
                    self.width.d.next =
                        bit_cast::<12, 10>(self.slot.val().width) << self.scale_shift.val();
                    self.rows_left.d.next =
                        bit_cast::<10, 8>(self.slot.val().height) << self.scale_shift.val();
                    self.is_first_row.d.next = true;
                }
            }
            Step::Place => {
                self.step.d.next = Step::NewRow;
                if self.is_sprite.val() {
                    self.left.d.next = self.left.q.val() + self.images.data.val().offset_x;
                    self.y.d.next = self.y.q.val() + self.images.data.val().offset_y;
                    self.width.d.next = self.images.data.val().width;
                    self.rows_left.d.next = self.images.data.val().height;
                    self.source_row.d.next = self.images.data.val().address;
                }
            }
            Step::NewRow => {
                self.step.d.next = Step::Paint;
                if !self.rows_left.q.val().any() {
                    self.step.d.next = Step::Idle;
                }
                self.column.d.next = 0.into();
                if self.left.q.val().get_bit(11) {
                    self.column.d.next = bits::<12>(0) - self.left.q.val();
                }
            }
            Step::Paint => {
                if self.is_in_row.val() {
                    // A row above the playfield has a negative y, which compares as a large one.
                    self.is_pending.d.next = self.y.q.val() < self.rows.val()
                        && !(self.is_before_far_side.val() && self.column.q.val().any());
                    self.target.d.next = ((self.fifths.val() << 7) << self.scale_shift.val())
                        + bit_cast::<19, 12>(self.x.val());
                    self.column.d.next = self.column.q.val() + 1;
                    if self.is_before_far_side.val() {
                        self.column.d.next = self.last_column.val();
                    }
                } else {
                    self.step.d.next = Step::NewRow;
                    self.y.d.next = self.y.q.val() + 1;
                    self.rows_left.d.next = self.rows_left.q.val() - 1;
                    self.is_first_row.d.next = false;
                    self.source_row.d.next =
                        self.source_row.q.val() + bit_cast::<18, 12>(self.width.q.val());
                }
            }
        }
        if self.reset.val() {
            self.step.d.next = Step::Idle;
            self.is_pending.d.next = false;
        }

        self.atlas.enable.next =
            self.step.q.val() == Step::Paint && self.is_sprite.val() && self.is_in_row.val();
        self.atlas.address.next = self.source_row.q.val() + bit_cast::<18, 12>(self.column.q.val());
        self.address.next = self.target.q.val();
        self.writes.next = self.is_pending.q.val()
            && (!self.is_sprite.val() || self.atlas.texel.val() != TRANSPARENT);
        if !self.is_sprite.val() {
            self.colour.next = self.paint.q.val();
        } else if self.style.q.val() == Style::Faded && self.atlas.texel.val() == INK {
            self.colour.next = FADED_INK.into();
        } else {
            self.colour.next = self.atlas.texel.val();
        }
    }
}
