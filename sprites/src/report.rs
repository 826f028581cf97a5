//! Tells an artist what importing did.

use crate::drawings::Origin;
use crate::image::hex;
use crate::palette::ROLES;
use crate::{Art, Atlas, Palette};
use itertools::Itertools;
use std::fmt;

const BITS_PER_TEXEL: usize = 3;

/// A photograph has thousands of merges, of which the commonest tell the story.
const MAX_MERGES_LISTED: usize = 12;

/// An account of a set of art, for people to read. It prints as several whole lines.
#[derive(Clone, Copy, Debug)]
pub struct Report<'a> {
    art: &'a Art,
    origin: Option<&'a Origin>,
}

impl Art {
    /// The colours that importing merged, and the memory that the atlas takes.
    pub fn report(&self) -> Report<'_> {
        Report { art: self, origin: self.origin() }
    }
}

impl Report<'_> {
    /// The gist, in one line without a line end.
    pub fn summary(&self) -> String {
        let (scale, memory) = (self.art.scale().factor(), self.memory());
        match self.origin {
            Some(origin) => {
                let notes: String = origin.notes.iter().map(|note| format!("; {note}")).collect();
                format!(
                    "{}: {scale}x art, {}, {memory}{notes}",
                    origin.path.display(),
                    colours(origin)
                )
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
        origin.notes.iter().try_for_each(|note| writeln!(f, "note      {note}"))
    }
}

fn colours(origin: &Origin) -> String {
    let merged = origin.merges.iter().unique_by(|merge| merge.colour).count();
    format!("{merged} of {} colours merged", origin.colours)
}
