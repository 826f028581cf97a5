//! Gives every name in a block's source a wire of its own, for a listing to show.
//!
//! A wire that is read cannot be folded away, so probes would change the Verilog. They go only
//! into a second lowering, of which nothing is built.

use super::body::Body;
use super::declare::{Content, Slot};
use super::recorded::Recorded;
use crate::form::record::{Node, NodeId};
use crate::ir::{Expr, ExprKind, Kind, Meaning, Probe, Shape, Site};
use std::collections::BTreeMap;

/// A name in a long loop, or of a long list, shows only its first values.
const MOST_VALUES_OF_A_NAME: usize = 64;

/// One scalar of what a name stands for.
#[derive(PartialEq)]
struct Scalar {
    suffix: String,
    value: Expr,
    meaning: Meaning,
}

#[derive(Default)]
pub struct Probes {
    /// For each site, what it stood for each time that the logic came to it.
    passes: BTreeMap<Site, Vec<Vec<Scalar>>>,
    /// Assignments to a `let mut` inside an arm. What it then holds is known only after the choice.
    unsettled: Vec<(&'static str, NodeId)>,
}

impl Probes {
    fn add(&mut self, site: &str, scalars: Vec<Scalar>) {
        if let Some(site) = Site::parse(site) {
            self.passes.entry(site).or_default().push(scalars);
        }
    }

    /// Adds the names that rust-hdl knows too, and builds every wire. It comes after all the logic.
    pub fn finish(mut self, body: &mut Body) {
        for (site, name) in &body.about.mentions {
            let scalars = scalars_of_member(body, name, "");
            self.add(site, scalars);
        }
        for (site, mut passes) in self.passes {
            if passes.iter().all(|pass| *pass == passes[0]) {
                passes.truncate(1);
            }
            let has_several = passes.len() > 1;
            let all = (1..).zip(passes).flat_map(|(pass, scalars)| {
                scalars.into_iter().map(move |scalar| (has_several.then_some(pass), scalar))
            });
            for (pass, scalar) in all.take(MOST_VALUES_OF_A_NAME) {
                add_wire(body, site.clone(), pass, scalar);
            }
        }
    }
}

fn add_wire(body: &mut Body, site: Site, pass: Option<usize>, scalar: Scalar) {
    let Scalar { suffix, value, meaning } = scalar;
    let copies = match value.kind {
        ExprKind::Bits { signal, .. }
            if body.width_of(signal) == value.width && !body.is_helper(signal) =>
        {
            Some(body.declared.signal(signal).notes.rust_name.clone())
        }
        _ => None,
    };
    // With a space in it, this takes no name that a signal of the designer's wants.
    let name = format!("probe {}", body.declared.module.probes.len());
    let wire = body.declared.add_signal(&name, value.width, meaning, Kind::Wire);
    let slot = Slot { signal: wire, low: 0, width: value.width };
    body.assign(&[slot], &value).expect("a new wire can take any value");
    body.declared.module.probes.push(Probe { site, wire, pass, suffix, copies });
}

/// Those of the port, register or parameter that rust-hdl calls `name`, or of a list of them.
fn scalars_of_member(body: &mut Body, name: &str, suffix: &str) -> Vec<Scalar> {
    let places = &body.declared.places;
    let Some(place) = places.get(&format!("{name}$q")).or(places.get(name)).cloned() else {
        let mut items = Vec::new();
        // Only a list of the block's own has items: one more index would be inside an item.
        for index in (0..MOST_VALUES_OF_A_NAME).take_while(|_| suffix.is_empty()) {
            items.extend(scalars_of_member(body, &format!("{name}${index}"), &format!(".{index}")));
        }
        return items;
    };
    let value = match &place.content {
        Content::Constant(words, _) => place.shape.constant(words, None),
        Content::Signals { slots, can_write: true, .. } => value_given(body, slots),
        Content::Signals { slots, .. } => final_value(body, slots),
    };
    scalars_of(body, &value, &place.shape, suffix)
}

fn scalars_of(body: &mut Body, whole: &Expr, shape: &Shape, suffix: &str) -> Vec<Scalar> {
    let mut scalars = Vec::new();
    for leaf in shape.leaves().into_iter().take(MOST_VALUES_OF_A_NAME) {
        let mut value = body.part_of(whole, leaf.low, leaf.width);
        match leaf.meaning {
            Meaning::Clock => continue,
            // A register with fewer bits than its type is still that register.
            Meaning::Unsigned if value.as_constant().is_none() => {
                value = body.slice(value.clone(), 0, value.significant_width());
            }
            _ => {}
        }
        let suffix = format!("{suffix}{}", leaf.suffix);
        scalars.push(Scalar { suffix, value, meaning: leaf.meaning });
    }
    scalars
}

fn final_value(body: &mut Body, slots: &[Slot]) -> Expr {
    Expr::concat(Vec::from_iter(slots.iter().map(|&slot| body.read_final(slot))))
}

/// What the logic gives these bits in the end: for a register, what it takes at the next edge.
fn value_given(body: &mut Body, slots: &[Slot]) -> Expr {
    let mut slots = slots.to_vec();
    for slot in &mut slots {
        let signal = body.declared.signal(slot.signal);
        if matches!(signal.kind, Kind::Register { .. }) {
            let name = format!("next.{}", signal.notes.rust_name);
            slot.signal = body.next_wire(slot.signal);
            body.declared.module.signals[slot.signal].notes.rust_name = name;
        }
    }
    final_value(body, &slots)
}

impl Recorded<'_, '_> {
    /// The name at `site` is read, or is given its first value.
    pub fn probe(&mut self, site: &str, node: NodeId) {
        if self.probes.is_none() {
            return;
        }
        let value = match self.slots_at(node) {
            Some(slots) => Some(final_value(self.body, &slots)),
            None => self.aside(|this| this.value(node)).ok(),
        };
        self.add_pass(site, node, value);
    }

    /// The name at `site` has just been assigned.
    pub fn probe_target(&mut self, site: &'static str, target: NodeId) {
        if let Some(probes) = &mut self.probes {
            probes.unsettled.push((site, target));
            self.settle_probes();
        }
    }

    /// Probes each target whose value no arm under way can still decide.
    pub fn settle_probes(&mut self) {
        let Some(probes) = &mut self.probes else { return };
        for (site, target) in std::mem::take(&mut probes.unsettled) {
            let variable = self.variable_of(target);
            if variable.is_none_or(|it| self.body.is_of_this_arm(self.variables[&it][0].signal)) {
                let value = self.aside(|this| this.value_of_target(target));
                self.add_pass(site, target, value);
            } else if let Some(probes) = &mut self.probes {
                probes.unsettled.push((site, target));
            }
        }
    }

    /// The `let mut` that this is, or is a part of.
    fn variable_of(&self, target: NodeId) -> Option<NodeId> {
        match self.record.node(target) {
            Node::Variable => Some(target),
            Node::Part(whole, _) => self.variable_of(*whole),
            Node::Row(_, rows) => self.variable_of(rows.first()?.1),
            _ => None,
        }
    }

    fn value_of_target(&mut self, target: NodeId) -> Option<Expr> {
        if let Node::Row(_, rows) = self.record.node(target) {
            for &(_, row) in rows {
                let value = self.value_of_target(row)?;
                self.values.insert(row, value);
            }
            return self.value(target).ok();
        }
        let slots = self.target(target).ok()??;
        match self.variable_of(target) {
            Some(_) => self.body.read(&slots).ok(),
            None => Some(value_given(self.body, &slots)),
        }
    }

    fn add_pass(&mut self, site: &str, node: NodeId, value: Option<Expr>) {
        let Some(value) = value else { return };
        let shape = self.record.shape(node);
        let scalars = self.aside(|this| scalars_of(this.body, &value, shape, ""));
        if let Some(probes) = &mut self.probes {
            probes.add(site, scalars);
        }
    }
}
