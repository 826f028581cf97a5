//! Reads the manifest: the TOML file that says what is where on a sheet.

use crate::rig::{Figure, Layer, NO_OUTFIT, Outfit, Overlay, Pictures, Point, Rig};
use crate::{Art, Pose};
use dino_files::{InputError, parse_toml};
use serde::Deserialize;
use std::collections::BTreeMap;
use toml::Spanned;

const MAX_NAME_CHARS: usize = 32;

/// A name as it was typed, with its place in the file.
type Name = Spanned<String>;

/// Too narrow for sums of points to overflow.
type TypedPoint = [i16; 2];

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Manifest {
    #[serde(skip)]
    text: String,
    #[serde(default)]
    poses: BTreeMap<Name, PoseEntry>,
    outfits: Option<Vec<OutfitEntry>>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct PoseEntry {
    body: PartEntry,
    head: Option<PartEntry>,
    #[serde(default)]
    anchors: BTreeMap<Name, TypedPoint>,
    #[serde(default)]
    masks: Vec<Name>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct PartEntry {
    picture: Name,
    #[serde(default)]
    at: TypedPoint,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct OutfitEntry {
    name: Name,
    body: Option<OverlayEntry>,
    head: Option<OverlayEntry>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct OverlayEntry {
    picture: Name,
    anchor: Name,
    #[serde(default)]
    pivot: TypedPoint,
    #[serde(default)]
    replaces: bool,
}

impl Manifest {
    pub fn parse(text: &str) -> Result<Self, InputError> {
        Ok(Self { text: text.to_owned(), ..parse_toml(text)? })
    }

    /// `rig`, with the poses that the manifest gives and, if it lists any, its outfits instead.
    pub fn rig(&self, mut rig: Rig, pictures: &Pictures) -> Result<Rig, InputError> {
        for (name, entry) in &self.poses {
            let pose = Pose::ALL.into_iter().find(|pose| pose.name() == name.get_ref());
            let pose = pose.ok_or_else(|| self.fault(name, "is not a pose".to_owned()))?;
            let part = |entry: &PartEntry| {
                let picture = self.picture(&entry.picture, pictures)?;
                Ok::<_, InputError>(Layer { picture, at: widen(entry.at) })
            };
            let anchors = entry.anchors.iter().map(|(name, &at)| Ok((self.name(name)?, widen(at))));
            let figure = Figure {
                body: part(&entry.body)?,
                head: entry.head.as_ref().map(part).transpose()?,
                anchors: anchors.collect::<Result<_, InputError>>()?,
                masks: entry.masks.iter().map(|name| self.name(name)).collect::<Result<_, _>>()?,
            };
            rig.figures.insert(pose, figure);
        }
        for entry in self.outfits.iter().flatten() {
            let overlay = |entry: &OverlayEntry| {
                Ok::<_, InputError>(Overlay {
                    picture: self.picture(&entry.picture, pictures)?,
                    anchor: self.name(&entry.anchor)?,
                    pivot: widen(entry.pivot),
                    replaces: entry.replaces,
                })
            };
            let outfit = Outfit {
                name: self.name(&entry.name)?,
                body: entry.body.as_ref().map(overlay).transpose()?,
                head: entry.head.as_ref().map(overlay).transpose()?,
            };
            if outfit.name == NO_OUTFIT || outfit.overlays().next().is_none() {
                return Err(self.fault(&entry.name, "needs a name, and a body or head".to_owned()));
            }
            if rig.outfits.len() + 1 == Art::MAX_OUTFITS {
                return Err(self.fault(&entry.name, "is one outfit too many".to_owned()));
            }
            rig.outfits.push(outfit);
        }
        Ok(rig)
    }

    fn picture(&self, typed: &Name, pictures: &Pictures) -> Result<String, InputError> {
        let name = self.name(typed)?;
        if !pictures.contains_key(&name) {
            return Err(self.fault(typed, "is not a picture; add it under [pictures]".to_owned()));
        }
        Ok(name)
    }

    fn name(&self, typed: &Name) -> Result<String, InputError> {
        let name = typed.get_ref().trim().to_ascii_lowercase();
        let is_plain = name.chars().all(|symbol| symbol.is_ascii_alphanumeric() || symbol == '-');
        if !is_plain || !(1..=MAX_NAME_CHARS).contains(&name.len()) {
            let rule = format!("use 1 to {MAX_NAME_CHARS} of the letters a to z, digits and `-`");
            return Err(self.fault(typed, format!("cannot be a name; {rule}")));
        }
        Ok(name)
    }

    fn fault(&self, name: &Name, complaint: String) -> InputError {
        InputError::new(format!("`{}` {complaint}", name.get_ref().escape_debug()))
            .at_offset(&self.text, name.span().start)
    }
}

fn widen(point: TypedPoint) -> Point {
    point.map(i32::from)
}
