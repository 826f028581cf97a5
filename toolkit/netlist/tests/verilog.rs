//! The Verilog reads as a person would have written it.

use dino_netlist::Design;
use dino_netlist::prelude::*;

#[derive(LogicStruct, Copy, Clone, Debug, Default, PartialEq)]
struct Point {
    x: Bits<4>,
    y: Bits<4>,
}

fn point(x: u64, y: u64) -> Parameter<Point> {
    Parameter::new(Point { x: x.into(), y: y.into() })
}

/// The Verilog of a block with this logic, on one line.
macro_rules! verilog {
    ($($logic:tt)*) => {{
        #[derive(LogicBlock)]
        struct Sample {
            pub a: Signal<In, Bits<4>>,
            pub n: Signal<In, Bits<2>>,
            pub out: Signal<Out, Point>,
            flags: Signal<Local, Bits<4>>,
            /// Its two columns happen to be equal.
            points: Vec<Parameter<Point>>,
            limits: Vec<Parameter<Bits<4>>>,
        }
        impl Logic for Sample {
            $($logic)*
        }
        let (a, n, out, flags) = Default::default();
        let points = vec![point(1, 1), point(2, 2)];
        let limits = vec![Parameter::new(0u64), Parameter::new(9u64)];
        let design = Design::lower(&Sample { a, n, out, flags, points, limits }, "sample").unwrap();
        design.verilog()["sample.v"].split_whitespace().collect::<Vec<_>>().join(" ")
    }};
}

#[track_caller]
fn assert_says(verilog: &str, expected: &str) {
    assert!(verilog.contains(expected), "no `{expected}` in {verilog}");
}

#[test]
fn a_table_is_one_case_with_a_row_an_arm_and_a_name_for_each_column() {
    let text = verilog! {
        #[hdl_gen]
        fn update(&mut self) {
            self.flags.next = 0.into();
            self.out.next = self.points[self.n.val().index()].val();
        }
    };
    assert_says(&text, "2'd0: begin points_at_n_x = 4'd1; points_at_n_y = 4'd1; end");
    assert_says(&text, "assign out_y = points_at_n_y;");
}

#[test]
fn an_assignment_is_left_out_only_if_every_path_overwrites_it() {
    let text = verilog! {
        #[hdl_gen]
        fn update(&mut self) {
            self.flags.next = 7.into();
            self.flags.next = self.flags.val() + self.a.val();
            self.out.next = self.points[0].val();
            if self.n.val().any() {
                self.out.next.x = self.a.val();
                self.out.next.y = self.flags.val();
            } else {
                self.out.next.x = 5.into();
            }
        }
    };
    assert_says(&text, "flags = 4'd7; flags = flags + a;");
    assert_says(&text, "out_y = 4'd1;");
    assert!(!text.contains("out_x = 4'd1;"), "{text}");
}

#[test]
fn a_loop_over_a_table_sets_single_bits_and_leaves_no_foregone_tests() {
    let text = verilog! {
        #[hdl_gen]
        fn update(&mut self) {
            self.flags.next = 0.into();
            for i in 0..self.limits.len() {
                self.flags.next = self.flags.val().replace_bit(
                    i,
                    self.limits[i].val() == 0 || self.a.val() >= self.limits[i].val(),
                );
            }
            self.out.next.x = self.flags.val();
            self.out.next.y = self.a.val();
        }
    };
    assert_says(&text, "flags = 4'd0; flags[0] = 1'b1; flags[1] = a >= 4'd9;");
}

#[test]
fn a_late_branch_of_a_chain_is_written_with_its_own_test_alone() {
    let text = verilog! {
        #[hdl_gen]
        fn update(&mut self) {
            self.flags.next = 0.into();
            self.out.next = self.points[0].val();
            if self.a.val() == 1 {
                self.out.next.y = self.flags.val();
            } else if self.n.val() == 2 {
                self.out.next.y = 4.into();
            } else if self.a.val() == 2 {
                self.flags.next = 5.into();
            } else if self.a.val() == 1 {
                self.out.next.x = self.flags.val();
            }
        }
    };
    assert_says(&text, "if ((n != 2'd2) && (a == 4'd2)) flags = 4'd5;");
    // This branch is never reached, and the tests that say so stay.
    assert_says(&text, "(a != 4'd1) && (n != 2'd2) && (a == 4'd1)");
}
