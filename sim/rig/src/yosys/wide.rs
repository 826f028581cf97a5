//! Arithmetic on numbers of any width, each a node for every 64 bits, the lowest first.

use super::json::Bit;
use super::logic::{Logic, WORD_BITS};
use dino_netlist::flat::BinaryOp::{
    self, Add, Equal, Multiply, NotEqual, ShiftLeft, ShiftRight, Subtract,
};
use dino_netlist::flat::{Graph, NodeId, UnaryOp};

const BELOW: BinaryOp = BinaryOp::Less { signed: false };
/// A shift by this many bits is too far for any number.
const DISTANCE_BITS: usize = 40;

/// `op` adds or subtracts.
pub fn sum(graph: &mut Graph, op: BinaryOp, a: &[NodeId], b: &[NodeId]) -> Vec<NodeId> {
    let (mut words, mut carry) = (Vec::new(), graph.number(0, 1));
    for (&a, &b) in a.iter().zip(b) {
        let (partial, carried) = (graph.binary(op, a, b), graph.resized(carry, graph.width(a)));
        let whole = graph.binary(op, partial, carried);
        let wraps = [(a, partial), (partial, whole)].map(|(before, after)| match op {
            Add => graph.binary(BELOW, after, before),
            _ => graph.binary(BELOW, before, after),
        });
        carry = graph.or(wraps[0], wraps[1]);
        words.push(whole);
    }
    words
}

/// Long multiplication, by digits of 32 bits.
pub fn product(graph: &mut Graph, a: &[NodeId], b: &[NodeId]) -> Vec<NodeId> {
    if let ([a], [b]) = (a, b) {
        return vec![graph.binary(Multiply, *a, *b)];
    }
    let half = |graph: &mut Graph, word: NodeId, low: u32| {
        let word = graph.resized(word, 64);
        let digit = graph.slice(word, low, 32);
        graph.resized(digit, 64)
    };
    let [a, b] = [a, b].map(|words| {
        Vec::from_iter(words.iter().flat_map(|&word| [0, 32].map(|low| half(graph, word, low))))
    });
    let mut digits = vec![graph.number(0, 64); a.len()];
    for (place, &one) in a.iter().enumerate() {
        let mut carry = graph.number(0, 64);
        for (digit, &other) in digits[place..].iter_mut().zip(&b) {
            let own = graph.binary(Multiply, one, other);
            let total = [*digit, carry].into_iter().fold(own, |sum, it| graph.binary(Add, sum, it));
            (*digit, carry) = (half(graph, total, 0), half(graph, total, 32));
        }
    }
    let joined = |pair: &[NodeId]| {
        let [low, high] = [pair[0], pair[1]].map(|digit| graph.slice(digit, 0, 32));
        graph.concat(low, high)
    };
    digits.chunks(2).map(joined).collect()
}

/// The highest words that differ decide. Only the top one has a sign.
pub fn comparison(graph: &mut Graph, op: BinaryOp, a: &[NodeId], b: &[NodeId]) -> NodeId {
    use BinaryOp::{Greater, GreaterOrEqual, Less, LessOrEqual};
    let unsigned = match op {
        Less { .. } => Less { signed: false },
        LessOrEqual { .. } => LessOrEqual { signed: false },
        Greater { .. } => Greater { signed: false },
        GreaterOrEqual { .. } => GreaterOrEqual { signed: false },
        _ => op,
    };
    let mut answer = None;
    for (index, (&one, &other)) in a.iter().zip(b).enumerate() {
        let own = graph.binary(if index + 1 == a.len() { op } else { unsigned }, one, other);
        answer = Some(match (answer, op) {
            (None, _) => own,
            (Some(lower), Equal) => graph.and(lower, own),
            (Some(lower), NotEqual) => graph.or(lower, own),
            (Some(lower), _) => {
                let are_equal = graph.binary(Equal, one, other);
                graph.mux(are_equal, lower, own)
            }
        });
    }
    answer.expect("a number has a word")
}

/// The distance of a shift, as one node. One that has a sign has 64 bits.
pub fn distance(logic: &mut Logic, bits: &[Bit], is_signed: bool) -> NodeId {
    let (low, high) = bits.split_at(bits.len().min(DISTANCE_BITS));
    let near = logic.read_all(low, if is_signed { WORD_BITS } else { low.len() }, is_signed)[0];
    if high.is_empty() {
        return near;
    }
    let [own, plain] = [bits, low].map(|it| logic.read_all(it, bits.len(), is_signed));
    let is_near = comparison(&mut logic.graph, Equal, &own, &plain);
    let far = logic.graph.number(1 << (DISTANCE_BITS - 1), logic.graph.width(near));
    logic.graph.mux(is_near, near, far)
}

/// `width` bits of a number, from bit `first` up. That may be negative, and all outside it is 0.
pub fn window(graph: &mut Graph, words: &[NodeId], first: NodeId, width: usize) -> Vec<NodeId> {
    let whole_words = Vec::from_iter(words.iter().map(|&word| graph.resized(word, 64)));
    let (place, low) = (graph.slice(first, 6, 58), graph.slice(first, 0, 6));
    let (low, all) = (graph.resized(low, 7), graph.number(64, 7));
    let rest = graph.binary(Subtract, all, low);
    let mut window = Vec::new();
    for (index, &model) in words.iter().enumerate().take(width.div_ceil(WORD_BITS)) {
        let [lower, upper] = [index, index + 1].map(|more| {
            let place = graph.with_number(Add, place, more as u64);
            word_at(graph, &whole_words, place)
        });
        let mut own = graph.binary(ShiftRight, lower, low);
        if width > 1 {
            let above = graph.binary(ShiftLeft, upper, rest);
            own = graph.or(own, above);
        }
        window.push(graph.resized(own, graph.width(model)));
    }
    window
}

fn word_at(graph: &mut Graph, words: &[NodeId], place: NodeId) -> NodeId {
    let (zero, mut choices, mut bit) = (graph.number(0, 64), words.to_vec(), 0);
    while choices.len() > 1 {
        let test = graph.slice(place, bit, 1);
        let chosen = |pair: &[NodeId]| graph.mux(test, *pair.get(1).unwrap_or(&zero), pair[0]);
        (choices, bit) = (choices.chunks(2).map(chosen).collect(), bit + 1);
    }
    let high = graph.slice(place, bit, 58 - bit);
    let is_outside = graph.unary(UnaryOp::Any, high);
    graph.mux(is_outside, zero, choices[0])
}
