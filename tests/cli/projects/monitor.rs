//! Odd signals, and slips that leave the screen black.

use super::{desk_with, picture, top, top_with};

#[test]
#[ignore = "needs yosys"]
fn dots_finer_than_a_pixel_are_mixed() {
    let design = "module top (input pixel_clock, output hsync, vsync, red, green, blue); reg odd = 0; wire lit;
        always @(posedge pixel_clock) odd <= !odd;
        raster raster (odd, , , hsync, vsync, lit); assign {red, green, blue} = {3{lit && odd}}; endmodule";
    let (picture, _) = picture(&desk_with(&[("top.v", design)]), "--verilog .");
    assert_eq!((picture.dimensions(), picture[(300, 200)].0), ((640, 480), [127; 3]));
}

#[test]
#[ignore = "needs yosys"]
fn television_is_shown_dot_for_dot() {
    let design = "module top (input pixel_clock, output hsync, vsync, red, green, blue); reg [8:0] x = 0, y = 0;
        always @(posedge pixel_clock) {x, y} <= x < 308 ? {x + 9'd1, y} : {9'd0, y < 261 ? y + 9'd1 : 9'd0};
        assign {hsync, vsync} = {x > 262 && x < 286, y > 253 && y < 257};
        assign {red, green, blue} = {3{x > 39 && x < 140 && y > 69 && y < 170}}; endmodule";
    let (picture, _) = picture(&desk_with(&[("top.v", design)]), "--verilog .");
    let white = Vec::from_iter(
        picture.enumerate_pixels().filter(|it| it.2.0 == [255; 3]).map(|it| (it.0, it.1)),
    );
    let (first, last) = (white[0], white[white.len() - 1]);
    assert_eq!((picture.dimensions(), white.len()), ((256, 240), 100 * 100));
    assert_eq!((last.0 - first.0, last.1 - first.1), (99, 99));
}

#[test]
#[ignore = "needs yosys"]
fn a_plain_picture_and_a_memory_chip_are_named() {
    let desk = desk_with(&[(
        "top.v",
        &top_with("inout [11:0] SRAM_DQ, GPIO,", "assign colour = SRAM_DQ;"),
    )]);
    let said = picture(&desk, "--verilog .").1.stderr;
    assert!(
        said.contains("answers on `SRAM_DQ`, since") && said.contains("one plain colour"),
        "{said}"
    );
    desk.write("top.v", top("assign colour = x;"));
    assert!(!picture(&desk, "--verilog .").1.stderr.contains("warning"));
}

#[test]
#[ignore = "needs yosys and verilator"]
fn an_undeclared_bus_and_an_open_input_are_named() {
    let brush = "module brush (input enable, output [11:0] hue); assign hue = enable ? 12'h0f0 : 0; endmodule";
    let desk = desk_with(&[
        ("top.v", &top("brush brush (.hue(paint)); assign colour = paint;")),
        ("brush.v", brush),
    ]);
    for engine in ["jit", "verilator"] {
        let said = picture(&desk, &format!("--verilog . --engine {engine}")).1.stderr;
        let warns_of =
            |name| said.lines().any(|line| line.starts_with("warning") && line.contains(name));
        assert!(warns_of("paint") && warns_of("enable"), "{said}");
    }
}
