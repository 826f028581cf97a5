//! The dino game's pixel art, palette and sprite atlas.
