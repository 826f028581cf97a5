//! Random blocks with so little in them that the engine can take a shortcut at nearly every edge.
//!
//! In a [`RandomBlock`] of many parts, one part that is never still spoils the shortcut for the
//! rest, and most values are soon overwritten. Here each part is a thing that some shortcut reasons
//! about, and a single wrong edge shows for ever after.

use crate::random_block::{COMPARISONS, RandomBlock, Tape, assign, binary, literal, signal, when};
use dino_netlist::prelude::ast::{
    VerilogExpression as Ast, VerilogOp as Op, VerilogOpUnary as Unary,
    VerilogStatement as Statement,
};
use dino_netlist::prelude::*;

const CLOCK: &str = "one";
const TOTAL_BITS: usize = 13;

fn value_of(register: &str) -> Ast {
    signal(&format!("{register}$q"))
}

fn resized(value: Ast, width: usize) -> Ast {
    Ast::Cast(value.into(), width)
}

fn apply(register: &str, op: Op, operand: Ast) -> Statement {
    assign(&format!("{register}$d"), binary(value_of(register), op, operand))
}

/// Counters that are only compared, with a constant or an input, and as signed numbers or not.
/// Their answers are the bits of `out13`.
pub fn timers(tape: &mut Tape) -> RandomBlock {
    let mut block = RandomBlock::with_ports(tape, Some(CLOCK));
    let mut answers = literal(0, 13);
    for index in 0..1 + tape.below(2) {
        let width = tape.pick(&[8, 8, 8, 13, 32, 64]);
        let count = block.add_register(tape, &format!("count{index}"), width);
        block.logic.push(apply(&count, tape.pick(&[Op::Add, Op::Sub]), literal(1, width)));
        for _ in 0..1 + tape.below(2) {
            let limit = match tape.below(2) {
                0 => literal(tape.value(width), width),
                _ => signal(&format!("in{width}")),
            };
            let answer = resized(comparison(tape, value_of(&count), limit), 13);
            answers = binary(binary(answers, Op::Shl, literal(1, 3)), Op::BitOr, answer);
        }
    }
    block.logic.push(assign("r13$d", answers));
    block
}

fn comparison(tape: &mut Tape, a: Ast, b: Ast) -> Ast {
    let [a, b] = if tape.below(2) == 0 { [a, b] } else { [b, a] };
    let [a, b] = if tape.below(2) == 0 { [a, b] } else { [a, b].map(|it| Ast::Signed(it.into())) };
    binary(a, tape.pick(&COMPARISONS), b)
}

/// A few kinds of steady work, for bursts. Each feeds totals, whose sum is `out64`.
pub fn steady_work(tape: &mut Tape) -> RandomBlock {
    let mut work = Work { block: RandomBlock::with_ports(tape, Some(CLOCK)), tape, totals: vec![] };
    work.block.add_register(work.tape, "churn", 13);
    work.block.logic.push(apply("churn", Op::Add, literal(3, 13)));
    let mut kinds = vec![
        Work::add_gates as fn(&mut _),
        Work::add_banks,
        Work::add_toggle,
        Work::add_stepper,
        Work::add_ram,
        Work::add_shifter,
    ];
    for _ in 0..1 + work.tape.below(2) {
        kinds.remove(work.tape.below(kinds.len()))(&mut work);
    }
    if work.tape.below(4) > 0 {
        work.add_seldom_words();
    }
    let totals = work.totals.iter().map(|total| resized(value_of(total), 64));
    let sum = totals.fold(literal(0, 64), |sum, total| binary(sum, Op::Add, total));
    work.block.logic.push(assign("out64", sum));
    work.block
}

struct Work<'a, 'b> {
    block: RandomBlock,
    tape: &'a mut Tape<'b>,
    totals: Vec<String>,
}

impl Work<'_, '_> {
    fn total(&mut self, width: usize) -> String {
        let name = format!("total{}", self.totals.len());
        self.totals.push(name.clone());
        self.block.add_register(self.tape, &name, width)
    }

    /// A total that tells how often `test` has held.
    fn tally(&mut self, test: Ast) {
        let total = self.total(TOTAL_BITS);
        let [more, less] = [5, 3].map(|it| vec![apply(&total, Op::Add, literal(it, TOTAL_BITS))]);
        self.block.logic.push(when(test, more, less));
    }

    /// It holds at one edge in 2^`bits`.
    fn now_and_then(&mut self, bits: usize) -> Ast {
        let moment = literal(self.tape.below(1 << bits) as u64, bits);
        binary(resized(value_of("churn"), bits), Op::Eq, moment)
    }

    /// Logic that reads only inputs, which a burst settles in advance.
    fn add_gates(&mut self) {
        let test = self.gates(2);
        self.tally(test);
    }

    fn gates(&mut self, depth: u32) -> Ast {
        let plain = if depth == 0 {
            resized(signal(self.tape.pick(&["in1", "in3", "in8", "in13"])), 1)
        } else {
            let op = self.tape.pick(&[Op::BitAnd, Op::BitOr]);
            binary(self.gates(depth - 1), op, self.gates(depth - 1))
        };
        if self.tape.below(3) == 1 { Ast::Unary(Unary::Not, plain.into()) } else { plain }
    }

    /// A row of tests of one value, whose constants may repeat.
    fn add_banks(&mut self) {
        let totals = Vec::from_iter((0..4 + self.tape.below(2)).map(|_| self.total(TOTAL_BITS)));
        for total in totals {
            let test = self.now_and_then(3);
            let add = apply(&total, Op::Add, value_of("churn"));
            self.block.logic.push(when(test, vec![add], Vec::new()));
        }
    }

    /// A bit that flips at every edge.
    fn add_toggle(&mut self) {
        self.block.add_register(self.tape, "toggle", 1);
        self.block
            .logic
            .push(assign("toggle$d", Ast::Unary(Unary::Not, value_of("toggle").into())));
        self.tally(value_of("toggle"));
    }

    /// A counter that is compared with a constant, and may be put back once in a long while.
    fn add_stepper(&mut self) {
        let width = self.tape.pick(&[8, 13]);
        self.block.add_register(self.tape, "stepper", width);
        let step = apply("stepper", self.tape.pick(&[Op::Add, Op::Sub]), literal(1, width));
        self.block.logic.push(step);
        if self.tape.below(3) > 0 {
            let (test, start) = (self.now_and_then(11), literal(self.tape.value(width), width));
            self.block.logic.push(when(test, vec![assign("stepper$d", start)], Vec::new()));
        }
        let limit = literal(self.tape.below(1 << width) as u64, width);
        let test = comparison(self.tape, value_of("stepper"), limit);
        self.tally(test);
    }

    /// A RAM that is written all the time, with data that seldom changes, and read at one place.
    fn add_ram(&mut self) {
        self.block.fields.push(("ram".into(), Box::new(Ram::<Bits<32>, 3>::default())));
        self.block.start_up +=
            "dut.ram_read_data = 0; for (i = 0; i < 8; i = i + 1) dut.ram[i] = 0;\n";
        let slow = binary(value_of("churn"), Op::Shr, literal(10, 8));
        let ports = [
            ("write_clock", signal(CLOCK)),
            ("write_enable", literal(1, 1)),
            ("write_address", resized(value_of("churn"), 3)),
            ("write_data", binary(resized(slow, 32), Op::BitXor, signal("in32"))),
            ("read_clock", signal(CLOCK)),
            ("read_enable", literal(1, 1)),
            ("read_address", signal("in3")),
        ];
        self.block.logic.extend(ports.map(|(port, value)| assign(&format!("ram${port}"), value)));
        let total = self.total(33);
        self.block.logic.push(apply(&total, Op::Add, resized(signal("ram$read_data"), 33)));
    }

    /// A shift by each distance in turn, to well past the word's end.
    fn add_shifter(&mut self) {
        let (total, op) = (self.total(64), self.tape.pick(&[Op::Shl, Op::Shr]));
        let shifted = binary(signal("in64"), op, resized(value_of("churn"), 7));
        self.block.logic.push(apply(&total, Op::Add, shifted));
    }

    /// Words that seldom change, and so cut a burst into runs of odd and even lengths.
    fn add_seldom_words(&mut self) {
        let totals = [(); 2].map(|()| self.total(TOTAL_BITS));
        let adds = totals.map(|total| apply(&total, Op::Add, literal(7, TOTAL_BITS)));
        let test = binary(self.now_and_then(5), Op::BitOr, self.now_and_then(7));
        self.block.logic.push(when(test, adds.into(), Vec::new()));
    }
}
