use crate::rig::{NO_OUTFIT, Pictures, Rig};
use crate::{Atlas, Palette, Scale, builtin};
use dino_files::InputError;
use std::iter;

/// A whole set of art, ready for the circuit.
#[derive(Clone, Debug)]
pub struct Art {
    scale: Scale,
    palette: Palette,
    atlas: Atlas,
    outfits: Vec<String>,
}

impl Art {
    /// No art has more outfits, counting "none".
    pub const MAX_OUTFITS: usize = 8;

    /// The game's own art.
    pub fn builtin(scale: Scale) -> Self {
        Self::new(scale, Palette::builtin(), builtin::pictures(scale), builtin::rig())
            .expect("the built-in art fits the circuit")
    }

    fn new(
        scale: Scale,
        palette: Palette,
        pictures: Pictures,
        rig: Rig,
    ) -> Result<Self, InputError> {
        let atlas = Atlas::pack(&pictures, &rig, scale)?;
        let worn = rig.outfits.iter().map(|outfit| outfit.name.clone());
        let outfits = iter::once(NO_OUTFIT.to_owned()).chain(worn).collect();
        Ok(Self { scale, palette, atlas, outfits })
    }

    /// How fine it is.
    pub fn scale(&self) -> Scale {
        self.scale
    }

    /// Its colours.
    pub fn palette(&self) -> &Palette {
        &self.palette
    }

    /// Its texels.
    pub fn atlas(&self) -> &Atlas {
        &self.atlas
    }

    /// The names of its outfits, in lower case, as [`Atlas::dino`] numbers them. The first is "none".
    pub fn outfits(&self) -> &[String] {
        &self.outfits
    }
}
