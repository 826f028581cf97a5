//! Other people's Verilog, as they leave it.

mod debugging;
mod files;
mod monitor;
mod parts;
mod ports;
mod slips;

use crate::support::{Desk, Outcome};

const GREEN: [u8; 3] = [0, 255, 0];
const RED: [u8; 3] = [255, 0, 0];
/// 640x480.
const RASTER: &str = "module raster (input tick, output reg [9:0] x = 0, y = 0, output hs, vs, lit);
    always @(posedge tick) {x, y} <= x < 799 ? {x + 10'd1, y} : {10'd0, y < 524 ? y + 10'd1 : 10'd0};
    assign {hs, vs, lit} = {x < 656 || x > 751, y < 490 || y > 491, x < 640 && y < 480};
endmodule\n";

/// A top module whose `body`, from line 2, drives the 12 bits of `colour`. `ports` each end in a comma.
fn top_with(ports: &str, body: &str) -> String {
    format!(
        "module top (input pixel_clock, {ports} output hsync, vsync, output [3:0] red, green, blue); \
         wire [11:0] colour; wire [9:0] x, y; wire lit;\n{body}
         raster raster (pixel_clock, x, y, hsync, vsync, lit);
         assign {{red, green, blue}} = lit ? colour : 0;\nendmodule\n"
    )
}

fn top(body: &str) -> String {
    top_with("", body)
}

/// It also has the raster.
fn desk_with(files: &[(&str, &str)]) -> Desk {
    let desk = Desk::new();
    desk.write("raster.v", RASTER);
    files.iter().for_each(|(name, text)| desk.write(name, text));
    desk
}

/// The second frame of a run, and what the run said.
fn picture(desk: &Desk, options: &str) -> (image::RgbImage, Outcome) {
    let outcome = desk.dino(&format!("sim --frames 2 --out frames {options}"));
    (image::open(desk.path("frames/frame-00001.png")).unwrap().into_rgb8(), outcome)
}

/// The colour that fills that frame, on the engine.
fn colour(desk: &Desk, options: &str) -> [u8; 3] {
    let (picture, Outcome { stderr, .. }) = picture(desk, &format!("--engine jit {options}"));
    assert_eq!(picture.dimensions(), (640, 480), "{stderr}");
    assert!(picture.pixels().all(|pixel| *pixel == picture[(0, 0)]), "{stderr}");
    picture[(0, 0)].0
}

#[track_caller]
fn assert_refused(desk: &Desk, arguments: &str, expected: &str) {
    let Outcome { code, stderr, .. } = desk.try_dino(arguments);
    assert!(
        code == Some(2) && stderr.contains(expected),
        "{arguments}: no `{expected}` in {stderr}"
    );
}
