use dino_sprites::{Art, Placement, Scale, Sheet};
use png::{BitDepth, ColorType, Decoder, Encoder, Transformations};
use proptest::test_runner::{Config, RngSeed};
use std::collections::BTreeMap;
use std::fs;
use std::io::Cursor;
use std::path::PathBuf;
use tempfile::TempDir;

pub type Rgba = [u8; 4];

/// Opaque palette indices by position, from the untrimmed top-left corner.
pub type Painted = BTreeMap<(i32, i32), u8>;

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(65), failure_persistence: None, ..Config::default() }
}

/// Paints layers as the circuit does.
pub fn paint(art: &Art, layers: &[Placement]) -> Painted {
    let mut painted = Painted::new();
    for layer in layers {
        let texels = &art.atlas().texels()[layer.address as usize..];
        for (at, &index) in (0..layer.width * layer.height).zip(texels) {
            let (x, y) = ((at % layer.width) as i32, (at / layer.width) as i32);
            if index != 0 {
                painted.insert((layer.offset_x + x, layer.offset_y + y), index);
            }
        }
    }
    painted
}

#[track_caller]
pub fn assert_same(a: &Art, b: &Art) {
    assert_eq!((a.scale(), a.outfits()), (b.scale(), b.outfits()));
    assert!(a.palette() == b.palette(), "the palettes differ:\n{}{}", a.report(), b.report());
    assert!(a.atlas() == b.atlas(), "the atlases differ");
}

/// A sheet open in an image editor, and its manifest in a text editor.
pub struct Studio {
    pub width: u32,
    pub pixels: Vec<Rgba>,
    pub manifest: String,
    pub folder: TempDir,
}

impl Studio {
    pub fn new() -> Self {
        Self::of(&Art::builtin(Scale::One))
    }

    pub fn of(art: &Art) -> Self {
        let sheet = art.export();
        let (width, pixels) = decode(&sheet.png);
        Self { width, pixels, manifest: sheet.manifest, folder: TempDir::new().unwrap() }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn edit(&mut self, from: &str, to: &str) {
        assert!(self.manifest.contains(from), "the manifest has no {from}");
        self.manifest = self.manifest.replacen(from, to, 1);
    }

    /// The `[x, y, width, height]` that the manifest gives a picture.
    pub fn area(&self, name: &str) -> [u32; 4] {
        let manifest: toml::Table = self.manifest.parse().unwrap();
        manifest["pictures"][name].clone().try_into().unwrap()
    }

    pub fn repaint(
        &mut self,
        [x, y, width, height]: [u32; 4],
        mut brush: impl FnMut(Rgba) -> Rgba,
    ) {
        for row in y..y + height {
            for pixel in &mut self.pixels[(row * self.width + x) as usize..][..width as usize] {
                *pixel = brush(*pixel);
            }
        }
    }

    /// Gives every opaque pixel of a picture one colour.
    pub fn flood(&mut self, name: &str, [red, green, blue]: [u8; 3]) {
        self.repaint(self.area(name), |pixel| [red, green, blue, pixel[3]]);
    }

    pub fn png(&self, kind: ColorType, depth: BitDepth, samples: &[u8]) -> Vec<u8> {
        self.png_with(samples, |encoder| {
            encoder.set_color(kind);
            encoder.set_depth(depth);
        })
    }

    pub fn png_with(
        &self,
        samples: &[u8],
        set_up: impl FnOnce(&mut Encoder<&mut Vec<u8>>),
    ) -> Vec<u8> {
        let mut bytes = Vec::new();
        let height = self.pixels.len() as u32 / self.width;
        let mut encoder = Encoder::new(&mut bytes, self.width, height);
        set_up(&mut encoder);
        encoder.write_header().unwrap().write_image_data(samples).unwrap();
        bytes
    }

    pub fn rgba_png(&self) -> Vec<u8> {
        self.png(ColorType::Rgba, BitDepth::Eight, self.pixels.as_flattened())
    }

    /// Saves both files and imports them.
    pub fn import(&self) -> Result<Art, String> {
        self.import_png(&self.rgba_png())
    }

    pub fn import_png(&self, png: &[u8]) -> Result<Art, String> {
        fs::write(self.path(Sheet::PNG_NAME), png).unwrap();
        fs::write(self.path(Sheet::MANIFEST_NAME), &self.manifest).unwrap();
        Art::load(self.folder.path()).map_err(|error| error.to_string())
    }
}

/// The width and pixels of a PNG that has transparency.
pub fn decode(png: &[u8]) -> (u32, Vec<Rgba>) {
    let mut decoder = Decoder::new(Cursor::new(png));
    decoder.set_transformations(Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut samples = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut samples).unwrap();
    let pixels = samples.chunks(frame.color_type.samples()).map(|pixel| match *pixel {
        [grey, alpha] => [grey, grey, grey, alpha],
        _ => pixel.try_into().unwrap(),
    });
    (frame.width, pixels.collect())
}
