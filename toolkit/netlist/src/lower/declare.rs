//! Makes a module's signals, and the table from rust-hdl's names to them.

use super::scan::{Field, Scope};
use crate::about::Facts;
use crate::form::record::Address;
use crate::ir::{
    Instance, Kind, Leaf, Meaning, Memory, MemoryPort, Module, Notes, Shape, Signal, SignalId, mask,
};
use crate::primitives::tag::Tag;
use crate::{Error, Fault};
use rust_hdl_core::prelude::AtomKind;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

/// What a name in the logic stands for.
#[derive(Clone)]
pub struct Place {
    pub shape: Shape,
    pub content: Content,
}

#[derive(Clone)]
pub enum Content {
    /// A word for each leaf of the shape, and its doc comment.
    Constant(Vec<u64>, String),
    /// One signal for each leaf of the shape, or one for all of a generic value.
    Signals { slots: Vec<Slot>, can_read: bool, can_write: bool },
}

/// Some bits of a signal, which hold a part of a value. A register may lack the highest of them.
#[derive(Clone, Copy)]
pub struct Slot {
    pub signal: SignalId,
    pub low: u32,
    pub width: u32,
}

/// Those that hold `width` bits of the value in `slots`, from bit `low` up.
pub fn slots_within(slots: &[Slot], low: u32, width: u32) -> Vec<Slot> {
    let (mut start, mut kept) = (0, Vec::new());
    for slot in slots {
        let (from, to) = (start.max(low), (start + slot.width).min(low + width));
        if from < to {
            kept.push(Slot { low: slot.low + from - start, width: to - from, ..*slot });
        }
        start += slot.width;
    }
    kept
}

/// A module in the making. Its names are only wishes, until `naming` has settled them.
pub struct Declared {
    pub path: String,
    pub module: Module,
    pub places: BTreeMap<String, Place>,
    /// The file and line of the statement being translated.
    pub location: Option<Arc<str>>,
    /// The name in `places` of each signal.
    addresses: HashMap<Address, String>,
}

impl Declared {
    pub fn own_signals(scope: &Scope, path: &str) -> Result<Self, Error> {
        let (doc, files) = (scope.about.doc.clone(), scope.about.files.as_slice().into());
        let module = Module { doc, files, is_toolkit: scope.about.is_toolkit, ..Module::default() };
        let (places, location, addresses) = Default::default();
        let mut declared = Self { path: path.into(), module, places, location, addresses };
        let all_are_asynchronous = scope.about.facts.contains_key("");
        for field in &scope.fields {
            declared.addresses.insert(field.address, field.name.clone());
            let shape = declared.shape_of(&field.name, field, &field.facts)?;
            let kind = match field.kind {
                AtomKind::InputParameter => Kind::Input,
                AtomKind::OutputParameter => Kind::Output,
                AtomKind::LocalSignal => Kind::Wire,
                AtomKind::Constant => {
                    declared.refuse_log(&field.name, &field.facts)?;
                    let content = Content::Constant(field.words.clone(), field.doc.clone());
                    declared.places.insert(field.name.clone(), Place { shape, content });
                    continue;
                }
                _ => {
                    let fault = Fault::Unsupported("is InOut; use an input and an output".into());
                    return Err(declared.fault_at(&field.name, fault));
                }
            };
            if shape == Shape::Scalar(1, Meaning::Clock) {
                declared.refuse_log(&field.name, &field.facts)?;
            }
            let leaves = declared.add_member(&field.name, &shape, &kind, &field.doc, &field.facts);
            for slot in &leaves {
                let notes = &mut declared.module.signals[slot.signal].notes;
                notes.is_asynchronous = (all_are_asynchronous
                    || notes.tags.contains_key("asynchronous"))
                    && notes.tags.get("unsynchronized").is_none_or(String::is_empty);
            }
            declared.add_place(field.name.clone(), shape, leaves, true, kind != Kind::Input);
        }
        Ok(declared)
    }

    pub fn add_instance(
        &mut self,
        child: &Scope,
        inner: &Self,
        module: usize,
    ) -> Result<(), Error> {
        let name = rust_name(&child.name);
        let mut connections = Vec::new();
        for field in child.fields.iter().filter(|field| field.kind.is_parameter()) {
            let wires = self.add_child_port(child, field, Kind::FromChild)?;
            let Content::Signals { slots: ports, .. } = &inner.places[&field.name].content else {
                continue;
            };
            for (port, wire) in ports.iter().map(|slot| slot.signal).zip(wires) {
                let (inside, outside) = (inner.signal(port), &mut self.module.signals[wire]);
                outside.width = inside.width;
                if inside.kind != Kind::Removed {
                    connections.push((port, wire));
                } else if outside.kind == Kind::FromChild || inside.notes.is_optional {
                    outside.kind = Kind::Removed;
                }
            }
        }
        let (doc, log) = (child.doc_in_parent.clone(), child.facts_in_parent.get("log").cloned());
        self.module.instances.push(Instance {
            rust_name: name.clone(),
            name,
            doc,
            log,
            module,
            connections,
        });
        Ok(())
    }

    pub fn add_primitive(&mut self, child: &Scope, tag: Tag) -> Result<(), Error> {
        let contents = match tag {
            Tag::Register { role, stored_bits, initial } => {
                let (clock, q) = (&child.fields[0], &child.fields[2]);
                let clock = self.add_child_port(child, clock, Kind::FromChild)?[0];
                let (doc, facts) = (&child.doc_in_parent, &child.facts_in_parent);
                let shape = self.shape_of(&child.name, q, facts)?;
                let leaves = match self.places.get(&child.name).map(|output| &output.content) {
                    Some(Content::Signals { slots, .. }) => slots.clone(),
                    _ => self.add_member(&child.name, &shape, &Kind::Wire, doc, facts),
                };
                self.addresses.insert(q.address, format!("{}$q", child.name));
                let words = if leaves.len() == 1 { vec![shape.packed(&initial)] } else { initial };
                for (slot, word) in leaves.iter().zip(words) {
                    let signal = &mut self.module.signals[slot.signal];
                    signal.width = signal.width.min(stored_bits);
                    let initial = word & mask(signal.width);
                    signal.notes.is_output = signal.kind == Kind::Output;
                    signal.kind = Kind::Register { clock, initial, role };
                }
                self.add_place(
                    format!("{}$d", child.name),
                    shape.clone(),
                    leaves.clone(),
                    false,
                    true,
                );
                self.add_place(format!("{}$q", child.name), shape, leaves, true, false);
                return Ok(());
            }
            Tag::Memory(words) => (!words.is_empty()).then(|| words.into()),
        };
        self.refuse_log(&child.name, &child.facts_in_parent)?;
        // Each port's fields are its clock, enable, address and data, and the read port is last.
        let mut ports = Vec::new();
        for fields in child.fields.chunks(4) {
            let mut wires = |at: usize| self.add_child_port(child, &fields[at], Kind::FromMemory);
            let (clock, enable, address) = (wires(0)?[0], wires(1)?[0], wires(2)?[0]);
            ports.push(MemoryPort { clock, enable, address, data: wires(3)? });
        }
        let read = ports.pop().expect("every memory has a read port");
        let memory = Memory {
            name: rust_name(&child.name),
            file: String::new(),
            doc: child.doc_in_parent.clone(),
            width: read.data.iter().map(|&field| self.signal(field).width).sum(),
            depth: 1 << self.signal(read.address).width,
            read,
            write: ports.pop(),
            contents,
        };
        if memory.width > 64 {
            let remedy =
                format!("has words of {} bits; keep to 64, or use two memories", memory.width);
            return Err(self.fault_of_field(&child.name, &child.facts_in_parent, remedy));
        }
        self.module.memories.push(memory);
        Ok(())
    }

    pub fn add_signal(&mut self, name: &str, width: u32, meaning: Meaning, kind: Kind) -> SignalId {
        let (name, doc) = (rust_name(name), String::new());
        let notes = Notes { rust_name: name.clone(), ..Notes::default() };
        self.module.signals.push(Signal { name, width, meaning, kind, doc, notes });
        self.module.signals.len() - 1
    }

    pub fn signal(&self, id: SignalId) -> &Signal {
        &self.module.signals[id]
    }

    /// A fault of this signal, under the name that the designer wrote for it.
    pub fn fault_of(&self, id: SignalId, fault: Fault) -> Error {
        let holds_it = |place: &Place| matches!(&place.content, Content::Signals { slots, .. } if matches!(slots[..], [only] if only.signal == id));
        let written = self.places.iter().find(|(_, place)| holds_it(place)).map(|(name, _)| name);
        let last_seen = self.signal(id).notes.origins.last().map(|(location, _)| location);
        self.fault_at(written.unwrap_or(&self.signal(id).name), fault)
            .on_line(self.location.as_ref().or(last_seen).map(|location| &**location))
    }

    pub fn fault_at(&self, name: &str, fault: Fault) -> Error {
        fault
            .at(format!("{}.{}", self.path, name.replace('$', ".")))
            .on_line(self.location.as_deref())
    }

    /// The name in `places` of the signal at `address`.
    pub fn name_at(&self, address: Address) -> Result<&str, Error> {
        self.addresses.get(&address).map(String::as_str).ok_or_else(|| {
            let fault = Fault::Unsupported("reaches inside a child; use the child's ports".into());
            fault.at(&self.path).on_line(self.location.as_deref())
        })
    }

    /// The wires on this module's side of a child's port.
    fn add_child_port(
        &mut self,
        child: &Scope,
        port: &Field,
        output_kind: Kind,
    ) -> Result<Vec<SignalId>, Error> {
        let name = format!("{}${}", child.name, port.name);
        let shape = self.shape_of(&name, port, &child.facts_in_parent)?;
        let is_input = port.kind == AtomKind::InputParameter;
        let kind = if is_input { Kind::ToChild } else { output_kind };
        let facts =
            [child.facts_in_parent.get_key_value("at"), port.facts.get_key_value("generic")];
        let facts = facts.into_iter().flatten();
        let facts = facts.map(|(key, text)| (key.clone(), text.clone())).collect();
        let slots = self.add_member(&name, &shape, &kind, "", &facts);
        let wires = slots.iter().map(|slot| slot.signal).collect();
        self.addresses.insert(port.address, name.clone());
        self.add_place(name, shape, slots, !is_input, is_input);
        Ok(wires)
    }

    /// The signals of a field, with what its attributes say. A generic block cannot look into the
    /// values that it carries, so each is one plain word there, if it fits in one. An enum
    /// is one already, and keeps the names of its states.
    fn add_member(
        &mut self,
        name: &str,
        shape: &Shape,
        kind: &Kind,
        doc: &str,
        facts: &Facts,
    ) -> Vec<Slot> {
        let word = Shape::unsigned(shape.width());
        let is_state = matches!(shape, Shape::Scalar(_, Meaning::State { .. }));
        let is_opaque = facts.contains_key("generic") && word.width() <= 64 && !is_state;
        let shape = if is_opaque { &word } else { shape };
        let ids = self.add_leaves(name, shape, kind, doc);
        let tags = facts
            .iter()
            .filter_map(|(key, text)| Some((key.strip_prefix("pin ")?.into(), text.clone())));
        let declared_at = if self.module.is_toolkit { None } else { facts.get("at") };
        for (slot, leaf) in ids.iter().zip(shape.leaves()) {
            let notes = &mut self.module.signals[slot.signal].notes;
            *notes = Notes {
                is_optional: facts.contains_key("implicit"),
                is_field: !leaf.suffix.is_empty(),
                tags: tags.clone().collect(),
                log: facts
                    .get("log")
                    .map(|column| format!("{column}{}", leaf.suffix.replace('.', "_"))),
                origins: Vec::from_iter(declared_at.map(|at| (at.as_str().into(), Vec::new()))),
                ..std::mem::take(notes)
            };
        }
        ids
    }

    pub fn add_leaves(&mut self, name: &str, shape: &Shape, kind: &Kind, doc: &str) -> Vec<Slot> {
        let add = |Leaf { suffix, width, meaning, .. }| {
            let signal = self.add_signal(&format!("{name}{suffix}"), width, meaning, kind.clone());
            Slot { signal, low: 0, width }
        };
        let slots: Vec<Slot> = shape.leaves().into_iter().map(add).collect();
        self.module.signals[slots[0].signal].doc = doc.into();
        slots
    }

    fn add_place(
        &mut self,
        name: String,
        shape: Shape,
        slots: Vec<Slot>,
        can_read: bool,
        can_write: bool,
    ) {
        let content = Content::Signals { slots, can_read, can_write };
        self.places.insert(name, Place { shape, content });
    }

    fn shape_of(&self, name: &str, field: &Field, facts: &Facts) -> Result<Shape, Error> {
        let shape = Shape::of(&field.descriptor);
        match shape.misfit() {
            Some(remedy) => Err(self.fault_of_field(name, facts, remedy)),
            None => Ok(shape),
        }
    }

    /// Refuses a `#[log]` on something that has no value from frame to frame.
    fn refuse_log(&self, name: &str, facts: &Facts) -> Result<(), Error> {
        if !facts.contains_key("log") {
            return Ok(());
        }
        let remedy = "cannot have a column; put `#[log]` on a port, a register or a child";
        Err(self.fault_of_field(name, facts, remedy.into()))
    }

    fn fault_of_field(&self, name: &str, facts: &Facts, remedy: String) -> Error {
        self.fault_at(name, Fault::Unsupported(remedy)).on_line(facts.get("at").map(String::as_str))
    }
}

/// `cells.3.type`, for what rust-hdl calls `cells$3$r#type`.
fn rust_name(name: &str) -> String {
    name.replace('$', ".").replace("r#", "")
}
