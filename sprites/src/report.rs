//! Tells an artist what importing did.

use crate::palette::{ROLES, Rgb};
use crate::{Art, Atlas, Palette};
use itertools::Itertools;
use std::fmt;
use std::path::PathBuf;

const BITS_PER_TEXEL: usize = 3;

/// A photograph has thousands of merges, of which the commonest tell the story.
const MAX_MERGES_LISTED: usize = 12;

/// Where imported art came from, and what became of it.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    pub path: PathBuf,
    pub manifest_path: Option<PathBuf>,
    /// Different opaque colours within the sheet's pictures.
    pub colours: usize,
    /// Commonest first.
    pub merges: Vec<Merge>,
    /// The pictures that the sheet lacks.
    pub built_in: Vec<String>,
}

/// A colour on the sheet that is drawn as a palette entry of another colour.
#[derive(Clone, Debug)]
pub(crate) struct Merge {
    pub colour: Rgb,
    pub index: u8,
    pub pixels: usize,
}

/// An account of a set of art, for people to read. It prints as several whole lines.
#[derive(Clone, Copy, Debug)]
pub struct Report<'a> {
    art: &'a Art,
    origin: Option<&'a Origin>,
}

impl<'a> Report<'a> {
    pub(crate) fn new(art: &'a Art, origin: Option<&'a Origin>) -> Self {
        Self { art, origin }
    }

    /// The gist, in one line without a line end.
    pub fn summary(&self) -> String {
        let (scale, memory) = (self.art.scale().factor(), self.memory());
        match self.origin {
            Some(origin) => {
                format!("{}: {scale}x art, {}, {memory}", origin.path.display(), colours(origin))
            }
            None => format!("built-in {scale}x art, {memory}"),
        }
    }

    fn memory(&self) -> String {
        let texels = self.art.atlas().texels().len();
        let kibits = (texels * BITS_PER_TEXEL).div_ceil(1024);
        format!("{texels} of {} texels ({kibits} Kibit)", Atlas::MAX_TEXELS)
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sheet = self.origin.map_or("built in".into(), |origin| origin.path.to_string_lossy());
        writeln!(f, "sheet     {sheet}")?;
        writeln!(f, "scale     {}x", self.art.scale().factor())?;
        writeln!(f, "memory    {}", self.memory())?;
        writeln!(f, "outfits   {}", self.art.outfits().join(", "))?;
        for index in Palette::INK..=Palette::COOL {
            let heading = if index == Palette::INK { "palette" } else { "" };
            let colour = hex(self.art.palette().on_sheet(index));
            writeln!(f, "{heading:10}{colour} {}", ROLES[usize::from(index)])?;
        }
        let Some(origin) = self.origin else { return Ok(()) };
        writeln!(f, "colours   {}", colours(origin))?;
        for merge in origin.merges.iter().take(MAX_MERGES_LISTED) {
            let (colour, role) = (hex(merge.colour), ROLES[usize::from(merge.index)]);
            writeln!(f, "          {colour} drawn as {role} ({} px)", merge.pixels)?;
        }
        if origin.merges.len() > MAX_MERGES_LISTED {
            writeln!(f, "          and {} more", origin.merges.len() - MAX_MERGES_LISTED)?;
        }
        if !origin.built_in.is_empty() {
            writeln!(f, "built in  {}", origin.built_in.join(", "))?;
        }
        Ok(())
    }
}

fn colours(origin: &Origin) -> String {
    let merged = origin.merges.iter().unique_by(|merge| merge.colour).count();
    format!("{merged} of {} colours merged", origin.colours)
}

fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
