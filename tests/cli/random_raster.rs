//! Random Verilog in which little but counting goes on, so that the engine can take its longest shortcuts.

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

fn head() -> String {
    let ports = String::from_iter((0..OUTPUTS).map(|n| format!(", output reg [9:0] o{n} = 0")));
    format!("module top(input clock, other, live, input [15:0] i0, i1, i2, i3{ports});")
}

/// It has dividers to unroll, runs in a ROM to scan, a RAM to fill, and a large tick behind one comparison.
pub fn with_runs(seed: u64) -> String {
    let (dice, head) = (&mut Rng::with_seed(seed), head());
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
        "{head}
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

/// Its short lines are alike, but while `i2` is odd they differ in one way that is easy to overlook.
pub fn with_laps(seed: u64) -> String {
    let (dice, head) = (&mut Rng::with_seed(seed), head());
    let (last, step) = (dice.u8(30..60), pick(dice, &["+ 1", "- 1"]));
    let [low, high] = [dice.u8(10..120), dice.u8(130..250)];
    let [one, other] = [(); 2].map(|()| pick(dice, &COMPARISONS));
    let drift_edges = last + dice.u8(2..4);
    let twist = [
        // A counter that is put back, and one that wraps, each to end a little further on.
        format!("spare <= spare == {drift_edges} ? 0 : spare + 1; o3 <= spare < 9;"),
        "spare <= spare + 1; o3 <= spare < 9;".into(),
        "if (x == 3) spare <= 7; else if (x == 9) spare <= spare + 1; o3 <= spare == 8;".into(),
        // One that goes there and back, and one whose limit does.
        "if (x < 12) spare <= spare + 1; else if (x < 23) spare <= spare - 1; o3 <= spare > 40;"
            .into(),
        "if (x == 4) ball <= 90; else if (x == 14) ball <= 250; o3 <= y > ball;".into(),
        // A word that no line leaves as it was, and a memory likewise.
        "if (x == 8 && y > 99) ball <= ball + 3; o3 <= ball;".into(),
        "if (x == 8 || x == 9) ram[i0[1:0]] <= ram[i0[1:0]] + 1; if (y[7:5] == 3) o3 <= ram[i0[1:0]];"
            .into(),
        "o3 <= news && x < 5;".into(),
    ];
    let twist = &twist[seed as usize % twist.len()];
    format!(
        "{head}
         reg [7:0] x = 0, y = 0, ball = 0, ram [0:3];
         integer n;
         reg [5:0] spare = 0;
         reg [9:0] wait_edges = 0;
         reg news = 0;
         initial for (n = 0; n < 4; n = n + 1) ram[n] = 0;
         always @(posedge clock) begin
             x <= x == {last} ? 0 : x + 1;
             if (x == {last}) y <= y {step};
             o0 <= x < 5;
             o1 <= y {one} {low} && x > 20;
             o2 <= i1[7:0] {other} y || y == {high};
             if (i2[0]) begin {twist} end
         end
         always @(posedge other) begin
             wait_edges <= wait_edges + 1;
             if (wait_edges == 700) news <= !news;
         end
         endmodule"
    )
}

/// One clock scans some banks of memory while the other fills them, and each has news for the other.
pub fn with_two_busy_clocks(seed: u64) -> String {
    let (dice, head) = (&mut Rng::with_seed(seed), head());
    let [read_step, write_step] =
        [(); 2].map(|()| pick(dice, &["+ 1", "+ 1", "+ 1", "- 1", "+ 3"]));
    let (first, run_bit) = (dice.u16(..1 << 14), dice.u8(5..9));
    let [asks, tells] = [(); 2].map(|()| dice.u16(..1024));
    // Every other design has clocks that rest.
    let [reads, writes] = match seed % 2 {
        0 => ["1".into(), "1".into()],
        _ => [format!("line[7:5] != {}", dice.u8(..8)), format!("shift < {}", dice.u16(50..400))],
    };
    let for_each_bank =
        |line: &str| String::from_iter(["0", "1", "2", "3"].map(|it| line.replace('#', it)));
    let banks = for_each_bank(
        "reg [2:0] bank# [0:511]; initial for (n = 0; n < 512; n = n + 1) bank#[n] = #;\n",
    );
    let loads = for_each_bank("if (from[13:12] == #) o0 <= bank#[from[8:0]];\n");
    let stores = for_each_bank("if (to[13:12] == #) bank#[to[8:0]] <= colour;\n");
    format!(
        "{head}
         reg [13:0] from = 0, to = {first};
         reg [2:0] colour = 0;
         reg [9:0] shift = 0;
         reg [7:0] line = 0, column = 0;
         reg question = 0, heard = 0, answer = 0;
         integer n;
         {banks}
         always @(posedge clock) begin
             column <= column == 39 ? 0 : column + 1;
             if (column == 39) line <= line + 1;
             o2 <= column < 7;
             if ({reads}) begin
                 from <= from {read_step};
                 {loads}
                 if (from[9:0] == {asks}) question <= !question;
             end
             o1 <= answer ? from[13:7] : 0;
         end
         always @(posedge other) begin
             shift <= shift == 450 ? 0 : shift + 1;
             if ({writes}) begin
                 to <= to {write_step};
                 if (i0[2:0] != 0) begin {stores} end
                 if (&to[{run_bit}:0]) colour <= colour + 1;
                 if (to[9:0] == {tells}) answer <= !answer;
             end
             if (question != heard) {{heard, colour}} <= {{question, colour + shift[8:6]}};
         end
         endmodule"
    )
}
