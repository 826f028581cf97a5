//! What each of Yosys's combinational cells means. Its manual's "Word-level cells" defines them.

use super::json::{Bit, Cell, Refusal};
use super::logic::{Logic, WORD_BITS};
use super::{choices, wide};
use dino_netlist::flat::{BinaryOp, Graph, Node, NodeId, UnaryOp, mask};

/// A cell's output, with a node for each 64 bits. Its inputs must have been driven.
pub fn output(logic: &mut Logic, cell: &Cell) -> Result<Vec<NodeId>, Refusal> {
    let (a, b, width) = (cell.port("A"), cell.port("B"), cell.port("Y").len());
    let is_signed = cell.number("A_SIGNED") == 1 && (b.is_empty() || cell.number("B_SIGNED") == 1);
    let kind = cell.kind.trim_start_matches('$');
    let operands =
        |logic: &mut Logic, width| [a, b].map(|bits| logic.read_all(bits, width, is_signed));
    let each = |logic: &mut Logic, make: fn(&mut Graph, NodeId, NodeId) -> NodeId| {
        let [a, b] = operands(logic, width);
        Vec::from_iter(a.into_iter().zip(b).map(|(a, b)| make(&mut logic.graph, a, b)))
    };
    Ok(match kind {
        "pos" | "buf" => each(logic, |_, a, _| a),
        "not" => each(logic, |graph, a, _| graph.not(a)),
        "and" => each(logic, masked),
        "or" => each(logic, Graph::or),
        "xor" => each(logic, |graph, a, b| graph.binary(BinaryOp::Xor, a, b)),
        "xnor" => each(logic, |graph, a, b| {
            let b = graph.not(b);
            graph.binary(BinaryOp::Xor, a, b)
        }),
        "mux" | "pmux" => choices::output(logic, cell),
        "neg" | "add" | "sub" | "mul" => {
            let [a, b] = operands(logic, width);
            match kind {
                "neg" => wide::sum(&mut logic.graph, BinaryOp::Subtract, &b, &a),
                "add" => wide::sum(&mut logic.graph, BinaryOp::Add, &a, &b),
                "sub" => wide::sum(&mut logic.graph, BinaryOp::Subtract, &a, &b),
                _ => wide::product(&mut logic.graph, &a, &b),
            }
        }
        "div" | "mod" => {
            match operands(logic, a.len().max(b.len()).max(width)).each_ref().map(|it| &it[..]) {
                [&[a], &[b]] => vec![divided(&mut logic.graph, a, b, is_signed, kind == "mod")],
                _ => return Err("a division of over 64 bits".into()),
            }
        }
        "pow"
            if is_two(logic, a, is_signed)
                && cell.number("B_SIGNED") == 0
                && width <= WORD_BITS =>
        {
            let (one, by) = (logic.graph.number(1, width as u32), wide::distance(logic, b, false));
            vec![logic.graph.binary(BinaryOp::ShiftLeft, one, by)]
        }
        "shl" | "sshl" | "shr" | "sshr" | "shift" | "shiftx" => shifted(logic, cell),
        _ => vec![truth(logic, cell, is_signed)?],
    })
}

fn is_two(logic: &mut Logic, bits: &[Bit], is_signed: bool) -> bool {
    let value = logic.read_all(bits, WORD_BITS, is_signed)[0];
    bits.len() <= WORD_BITS && logic.graph.constant(value) == Some(2)
}

/// `a & b`, as a choice or a slice where it is one. The engine sees further through those.
fn masked(graph: &mut Graph, a: NodeId, b: NodeId) -> NodeId {
    let width = graph.width(a);
    for (value, ones) in [(a, b), (b, a)] {
        match graph.node(ones) {
            Node::Mux(test, yes, no)
                if [yes, no].map(|it| graph.constant(it)) == [Some(mask(width)), Some(0)] =>
            {
                return graph.mux(test, value, no);
            }
            Node::Constant(ones @ 1..) if ones & ones.wrapping_add(1) == 0 => {
                let low = graph.slice(value, 0, ones.count_ones());
                return graph.resized(low, width);
            }
            _ => {}
        }
    }
    graph.and(a, b)
}

fn truth(logic: &mut Logic, cell: &Cell, signed: bool) -> Result<NodeId, Refusal> {
    use BinaryOp::{And, Equal, Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual, Or, Xor};
    use UnaryOp::{All, Any, Parity};
    let (a, b, kind) = (cell.port("A"), cell.port("B"), cell.kind.trim_start_matches('$'));
    let compared = |logic: &mut Logic, op| {
        let [a, b] = [a, b].map(|bits| logic.read_all(bits, a.len().max(b.len()), signed));
        wide::comparison(&mut logic.graph, op, &a, &b)
    };
    let truth = match kind {
        "reduce_and" => reduced(logic, a, All, And),
        "reduce_or" | "reduce_bool" | "logic_not" => reduced(logic, a, Any, Or),
        "reduce_xor" | "reduce_xnor" => reduced(logic, a, Parity, Xor),
        "logic_and" | "logic_or" => {
            let (a, b) = (reduced(logic, a, Any, Or), reduced(logic, b, Any, Or));
            logic.graph.binary(if kind == "logic_and" { And } else { Or }, a, b)
        }
        "eq" | "eqx" => compared(logic, Equal),
        "ne" | "nex" => compared(logic, NotEqual),
        "lt" => compared(logic, Less { signed }),
        "le" => compared(logic, LessOrEqual { signed }),
        "gt" => compared(logic, Greater { signed }),
        "ge" => compared(logic, GreaterOrEqual { signed }),
        _ => return Err(format!("a cell `{}`", cell.kind)),
    };
    Ok(if ["logic_not", "reduce_xnor"].contains(&kind) { logic.graph.not(truth) } else { truth })
}

/// The parts that a word was put together from are taken one by one, so that each may settle it.
fn reduced(logic: &mut Logic, bits: &[Bit], op: UnaryOp, join: BinaryOp) -> NodeId {
    let mut whole = logic.graph.number((op == UnaryOp::All).into(), 1);
    let mut parts = Vec::from_iter(bits.chunks(WORD_BITS).rev().map(|chunk| logic.read(chunk)));
    while let Some(part) = parts.pop() {
        if let Node::Concat(low, high) = logic.graph.node(part) {
            parts.extend([high, low]);
        } else {
            let own = logic.graph.unary(op, part);
            whole = logic.graph.binary(join, whole, own);
        }
    }
    whole
}

fn shifted(logic: &mut Logic, cell: &Cell) -> Vec<NodeId> {
    let (a, b, kind) = (cell.port("A"), cell.port("B"), cell.kind.trim_start_matches('$'));
    let is_signed = cell.number("A_SIGNED") == 1 && kind != "shiftx";
    let goes_either_way = kind.starts_with("shift") && cell.number("B_SIGNED") == 1;
    let mut words = logic.read_all(a, a.len().max(cell.port("Y").len()), is_signed);
    let mut by = wide::distance(logic, b, goes_either_way);

    // A negative number is turned over, so that the zeros which come in become ones.
    let sign = logic.read(if kind == "sshr" && is_signed { &a[a.len() - 1..] } else { &[] });
    let turn_over = |logic: &mut Logic, words: &mut [NodeId]| {
        for word in words {
            let signs = logic.copies(sign, logic.graph.width(*word));
            *word = logic.graph.binary(BinaryOp::Xor, *word, signs);
        }
    };
    turn_over(logic, &mut words);
    let is_left = kind.ends_with('l');
    if let ([word], false) = (&mut words[..], goes_either_way) {
        let op = if is_left { BinaryOp::ShiftLeft } else { BinaryOp::ShiftRight };
        *word = logic.graph.binary(op, *word, by);
    } else {
        by = logic.graph.resized(by, 64);
        if is_left {
            by = logic.graph.unary(UnaryOp::Negate, by);
        }
        words = wide::window(&mut logic.graph, &words, by, cell.port("Y").len());
    }
    turn_over(logic, &mut words);
    words
}

/// The quotient or the remainder. Both are 0 if `b` is.
fn divided(graph: &mut Graph, a: NodeId, b: NodeId, is_signed: bool, is_remainder: bool) -> NodeId {
    let width = graph.width(a);
    let signs =
        [a, b].map(|it| if is_signed { graph.slice(it, width - 1, 1) } else { graph.number(0, 1) });
    let negated_if = |graph: &mut Graph, test, number| {
        let negative = graph.unary(UnaryOp::Negate, number);
        graph.mux(test, negative, number)
    };
    let (a, b) = (negated_if(graph, signs[0], a), negated_if(graph, signs[1], b));
    // A narrow number is quicker to divide.
    let needed = needed_bits(graph, a).max(needed_bits(graph, b));
    let [a, b] = [a, b].map(|it| graph.slice(it, 0, needed));
    let quotient = graph.binary(BinaryOp::Divide, a, b);
    if !is_remainder {
        let (signs_differ, quotient) =
            (graph.binary(BinaryOp::Xor, signs[0], signs[1]), graph.resized(quotient, width));
        return negated_if(graph, signs_differ, quotient);
    }
    let multiple = graph.binary(BinaryOp::Multiply, quotient, b);
    let (rest, zero) = (graph.binary(BinaryOp::Subtract, a, multiple), graph.number(0, needed));
    let is_defined = graph.unary(UnaryOp::Any, b);
    let rest = graph.mux(is_defined, rest, zero);
    let rest = graph.resized(rest, width);
    negated_if(graph, signs[0], rest)
}

fn needed_bits(graph: &Graph, value: NodeId) -> u32 {
    match graph.node(value) {
        Node::Constant(number) => number.max(1).ilog2() + 1,
        Node::Concat(low, high) if graph.constant(high) == Some(0) => needed_bits(graph, low),
        _ => graph.width(value),
    }
}
