//! Random Verilog in which little but counting goes on, so that the engine can leap.
//!
//! It has dividers to unroll, runs in a ROM to scan, a RAM to fill, and a large tick behind one comparison.

use crate::random_verilog::OUTPUTS;
use fastrand::Rng;

const COMPARISONS: [&str; 6] = ["<", "<=", ">", ">=", "==", "!="];
/// The head of the `always` that counts.
const PACES: [&str; 6] = [
    "(posedge clock)",
    "(posedge clock)",
    "(posedge clock) if (half)",
    "(posedge half)",
    "(posedge clock) if (third == 0)",
    "(posedge ticks[1])",
];

fn pick(dice: &mut Rng, choices: &[&str]) -> String {
    choices[dice.usize(..choices.len())].into()
}

/// Ten bits that move with `x`.
fn place(dice: &mut Rng) -> String {
    let (x, number) = (pick(dice, &["x", "x", "late", "later", "address"]), dice.u16(..1024));
    match dice.u8(..9) {
        0 => format!("({x} - ball)"),
        1 => format!("(10'd{number} - {x})"),
        2 => format!("({x} * 10'd3 + y)"),
        3 => format!("({x} / 10'd{})", dice.u8(20..90)),
        4 => format!("{{{x}[8:0], 1'b1}}"),
        5 => format!("(y[0] ? ~{x} : ball)"),
        _ => x,
    }
}

/// A bit that seldom changes.
fn shape(dice: &mut Rng, depth: u32) -> String {
    if depth > 0 {
        let [a, b] = [shape(dice, depth - 1), shape(dice, depth - 1)];
        return format!("({a} {} {b})", pick(dice, &["&&", "||", "^"]));
    }
    let number = format!("10'd{}", dice.u16(..1024));
    let mut sides = [place(dice), pick(dice, &[&number, &number, "ball", "i1[9:0]"])];
    dice.shuffle(&mut sides);
    let ([a, b], comparison) = (sides, pick(dice, &COMPARISONS));
    match dice.u8(..8) {
        0 => format!("($signed({a}) {comparison} $signed({b}))"),
        1 => format!("(rom[{}] > 3)", pick(dice, &["x", "late", "{x + ball}"])),
        2 => format!("later[{}]", dice.u8(5..10)),
        3 => "(|((y[1] ? 8'd0 : i1[7:0]) >> x[2:0] & 8'd1))".into(),
        _ => format!("({a} {comparison} {b})"),
    }
}

pub fn design(seed: u64) -> String {
    let dice = &mut Rng::with_seed(seed);
    let ports = String::from_iter((0..OUTPUTS).map(|n| format!(", output reg [9:0] o{n} = 0")));
    let (pace, step) = (pick(dice, &PACES), pick(dice, &["+ 1", "+ 1", "+ 1", "- 1", "+ 3"]));
    let divider = match &pace {
        pace if pace.contains("half") => "half <= !half;",
        pace if pace.contains("third") => "third <= third == 2 ? 0 : third + 1;",
        _ => ";",
    };
    let (last, run) = (dice.u16(300..1023), dice.u8(20..70));
    let [first, second, third, stores] = [0, 1, 1, 0].map(|depth| shape(dice, depth));
    let game = String::from_iter((0..14).map(|n| format!(" + (ball * {} ^ i0 >> {n})", 2 * n + 3)));
    format!(
        "module top(input clock, other, live, input [15:0] i0, i1, i2, i3{ports});
         reg [9:0] x = 0, late = 0, later = 0, address = 5, y = 0, ball = 0, ticks = 0, seen = 0;
         reg [2:0] rom [0:1023], ram [0:1023];
         reg [1:0] third = 0;
         reg half = 0;
         integer n;
         initial for (n = 0; n < 1024; n = n + 1) begin rom[n] = n / {run} * 5; ram[n] = 0; end
         always @(posedge clock) ticks <= ticks + 1;
         always @(posedge clock) {divider}
         always @{pace} begin
             x <= x == {last} ? 0 : x {step};
             {{late, later}} <= {{x, late}};
             if (x > 99) address <= address + 1;
             if (x == 30) y <= y + 1;
             if (x == 60) begin ball <= ball{game}; o4 <= address; end
             if ({stores}) ram[address] <= y[2:0] + 1;
             o0 <= {first};
             o1 <= {second};
             o2 <= {third} ? ball : y;
         end
         always @(posedge other) if (i2[2:0] == 1) {{seen, o3}} <= {{seen + 10'd1, 7'd0, ram[seen]}};
         endmodule"
    )
}
