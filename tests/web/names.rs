//! A design whose names are hard to follow: shadowed, in loops, in patterns and as labels.
//! `values.test.js` works out what each must be, from `ticks` alone.

use dino_kit::blocks::Sweep;
use dino_kit::prelude::*;
use dino_kit::{Blueprint, Design, Result, VideoMode};
use std::process::ExitCode;

fn main() -> ExitCode {
    dino_kit::run("names", NoSettings)
}

#[derive(Clone)]
struct NoSettings;

impl Blueprint for NoSettings {
    fn circuit(&self) -> Result<Design> {
        Ok(Design::lower(&Names::new(), "names")?)
    }
}

#[value]
struct Point {
    x: Bits<8>,
    y: Bits<8>,
}

#[function]
fn twice(number: Bits<8>) -> Bits<8> {
    number + number
}

#[block]
struct Tangle {
    pub ticks: In<Bits<8>>,
    pub sum: Out<Bits<8>>,
    pub at: Out<Register<Point>>,
    #[default(Parameter::table((0..3).map(|ticks| 10 + ticks as u64)))]
    offsets: Vec<Parameter<Bits<8>>>,
    #[default(Parameter::new(7_u64))]
    stride: Parameter<Bits<8>>,
    window: Register<[Bits<8>; 2]>,
    small: Register<bool>,
}

#[logic]
impl Tangle {
    fn logic() {
        // «Ünïcödé» and 🦖 move nothing.
        let x = ticks + 1;
        let x = /* 🦖 */ x + stride;
        let y = twice(x) + twice(ticks);
        let mut total = y;
        for i in 0..3 {
            let term = ticks + offsets[i];
            total += term;
        }
        if ticks.bit(0) {
            total = 0;
        }
        let unread = total + 1;
        let Point { x: across, y: _ } = Point { x: y, y: x + 2 };
        next.at = Point { x: across, y: total };
        next.window[ticks[0..1]] = x;
        next.small = ticks < 4;
        sum = window[1] + small as Bits<8>;
        assert!(unread != total && past(ticks) <= ticks || ticks == 0);
    }
}

/// In rust-hdl's own form.
#[derive(LogicBlock, Documented, Default)]
struct Plain {
    pub given: Signal<In, Bits<8>>,
    pub inverse: Signal<Out, Bits<8>>,
}

#[circuit]
impl Logic for Plain {
    #[hdl_gen]
    fn update(&mut self) {
        self.inverse.next = !self.given.val();
    }
}

#[block]
struct Names {
    #[pin(mode = "640x480")]
    pub pixel_clock: In<Clock>,
    pub hsync: Out<bool>,
    pub vsync: Out<bool>,
    pub red: Out<Bits<8>>,
    pub green: Out<Bits<8>>,
    pub blue: Out<Bits<8>>,
    ticks: Register<Bits<8>>,
    beam: Sweep,
    tangle: Tangle,
    plain: Plain,
}

#[logic]
impl Names {
    fn new() -> Self {
        let mode = VideoMode::named("640x480").expect("it is a standard");
        Self { beam: Sweep::new(mode), ..Self::default() }
    }

    fn logic() {
        beam = In { reset: false };
        next.ticks += beam.tick as _;
        tangle = In { ticks };
        plain = In { given: tangle.at.y };
        (hsync, vsync) = (beam.hsync, beam.vsync);
        red = if beam.is_visible { tangle.sum } else { 0 };
        green = if beam.is_visible { plain.inverse } else { 0 };
        blue = if beam.is_visible { tangle.at.x } else { 0 };
    }
}
