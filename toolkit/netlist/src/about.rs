//! What `Documented` and `#[circuit]` tell the lowering about a block.
//!
//! The lowering sees a block as `&dyn Block`, which has no name and no `Any`. The one method that
//! can return free text is `Logic::timing`, so the facts travel as its records.

use crate::ir::{Site, SourceFile};
use rust_hdl_core::prelude::{Block, TimingInfo};
use std::collections::BTreeMap;

/// The crates whose blocks a designer uses without reading them.
const TOOLKIT: [&str; 2] = ["dino_netlist", "dino_blocks"];

/// Derived by `Documented`.
pub trait Documented {
    const NAME: &'static str;
    /// The path of the module that declares it.
    const MODULE: &'static str;
    const DOC: &'static str;
    /// The site of its name, and the whole of that file.
    const FILE: (&'static str, &'static str) = ("", "");
    /// Each is a field's name, a key and its text. The block's own have no name.
    const FACTS: &'static [(&'static str, &'static str, &'static str)];
}

/// A type that a named constant may have.
pub trait Number {
    fn number(self) -> i128;
}

macro_rules! numbers {
    ($($type:ty),*) => {$(
        impl Number for $type {
            fn number(self) -> i128 {
                self as i128
            }
        }
    )*};
}
numbers!(bool, u8, u16, u32, u64, usize, i8, i16, i32, i64);

/// The records for one block. Each of `mentions` is a site and rust-hdl's name for the signal there,
/// and `files` are those of its logic, each as [`Documented::FILE`].
pub fn describe<B: Documented>(
    constants: &[(&str, i128)],
    comments: &[&str],
    mentions: &[(&str, &str)],
    files: &[(&str, &str)],
) -> Vec<TimingInfo> {
    let record = |kind: &str, key: &str, text: &str| TimingInfo {
        name: format!("dino {kind}"),
        clock: key.into(),
        inputs: vec![text.into()],
        outputs: Vec::new(),
    };
    let mut records = vec![record("block", B::NAME, B::DOC), record("module", B::MODULE, "")];
    records.extend(files.iter().chain([&B::FILE]).map(|(site, text)| record("file", site, text)));
    records.extend(mentions.iter().map(|(site, name)| record("mention", site, name)));
    records.extend(
        B::FACTS.iter().map(|(name, key, text)| record("fact", &format!("{name} {key}"), text)),
    );
    records.extend(constants.iter().map(|(name, n)| record("constant", name, &n.to_string())));
    records.extend(comments.iter().map(|text| record("comment", "", text)));
    records
}

/// The records, read back.
#[derive(Default)]
pub(crate) struct About {
    pub type_name: Option<String>,
    pub doc: String,
    /// The one that declares it comes last.
    pub files: Vec<SourceFile>,
    /// Pairs of a site and rust-hdl's name for the member there.
    pub mentions: Vec<(String, String)>,
    /// It is one of the blocks that the toolkit offers.
    pub is_toolkit: bool,
    pub facts: BTreeMap<String, Facts>,
    pub constants: BTreeMap<String, i128>,
    /// Each statement's location, and under it any comment.
    pub comments: Vec<String>,
}

/// What a field's attributes say, by key.
pub(crate) type Facts = BTreeMap<String, String>;

impl About {
    pub fn of(block: &dyn Block) -> Self {
        let mut about = Self::default();
        for TimingInfo { name, clock: key, inputs, .. } in block.timing() {
            let text = inputs.concat();
            match name.as_str() {
                "dino block" => (about.type_name, about.doc) = (Some(key), text),
                "dino module" => {
                    about.is_toolkit =
                        key.split("::").next().is_some_and(|it| TOOLKIT.contains(&it));
                }
                "dino file" if let Some(opens_at) = Site::parse(&key) => {
                    about.add_file(SourceFile { text, opens_at });
                }
                "dino mention" => about.mentions.push((key, text)),
                "dino fact" if let Some((field, "site")) = key.split_once(' ') => {
                    about.mentions.push((text, field.into()));
                }
                "dino fact" if let Some((field, key)) = key.split_once(' ') => {
                    about.facts.entry(field.into()).or_default().insert(key.into(), text);
                }
                "dino constant" => about.constants.extend(text.parse().map(|value| (key, value))),
                "dino comment" => about.comments.push(text),
                _ => {}
            }
        }
        about
    }

    /// A file that is here already moves to the end.
    fn add_file(&mut self, file: SourceFile) {
        let known = self.files.iter().position(|it| it.opens_at.file == file.opens_at.file);
        let file = known.map_or(file, |place| self.files.remove(place));
        self.files.push(file);
    }
}
