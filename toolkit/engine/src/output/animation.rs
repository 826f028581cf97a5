use super::failed;
use crate::{Error, Frame, Shot};
use dino_files::{REMAKEABLE, WholeFile};
use std::io::BufWriter;
use std::ops::Range;
use std::path::Path;

const PICOSECONDS_PER_CENTISECOND: u64 = 10_000_000_000;

/// A looping GIF that plays at the game's true speed.
///
/// A GIF counts time in hundredths of a second, and browsers slow down any picture shown for only
/// one. So this keeps every second frame, for 3 or 4 hundredths as the running total demands.
pub struct Animation {
    encoder: gif::Encoder<BufWriter<WholeFile>>,
    rows: Range<u32>,
    /// The picture that viewers have so far.
    written: Option<Frame>,
    /// The picture after that, which waits until its length is known, and when it starts.
    waiting: Option<(Frame, u64)>,
    end_ps: u64,
}

impl Animation {
    /// Starts a GIF of these `rows` of frames that are `width` pixels wide.
    ///
    /// # Errors
    ///
    /// If it cannot be written.
    pub fn create(path: &Path, width: u32, rows: Range<u32>) -> Result<Self, Error> {
        let mut encoder =
            gif::Encoder::new(super::create(path)?, width as u16, rows.len() as u16, &[])
                .map_err(failed)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;
        let comment = gif::Extension::Comment.into();
        encoder.write_raw_extension(comment, &[REMAKEABLE.as_bytes()]).map_err(failed)?;
        Ok(Self { encoder, rows, written: None, waiting: None, end_ps: 0 })
    }

    /// Takes each shot in turn.
    ///
    /// # Errors
    ///
    /// If it cannot be written, or a frame has more than 256 colours.
    pub fn add<State>(&mut self, shot: &Shot<State>) -> Result<(), Error> {
        if shot.number.is_multiple_of(2) || self.waiting.is_none() {
            self.end_ps = shot.span_ps.start;
            self.write_waiting()?;
            self.waiting = Some((shot.frame.cropped(self.rows.clone()), shot.span_ps.start));
        }
        self.end_ps = shot.span_ps.end;
        Ok(())
    }

    /// Gives the file its name.
    ///
    /// # Errors
    ///
    /// As for [`Self::add`].
    pub fn finish(mut self) -> Result<(), Error> {
        self.write_waiting()?;
        super::finish(self.encoder.into_inner().map_err(failed)?)
    }

    /// Writes only the band of rows that differ from what viewers already have.
    fn write_waiting(&mut self) -> Result<(), Error> {
        let Some((picture, start_ps)) = self.waiting.take() else { return Ok(()) };
        let has_changed =
            |&y: &u32| self.written.as_ref().is_none_or(|old| old.runs(y) != picture.runs(y));
        let top = (0..picture.height()).find(has_changed).unwrap_or(0);
        let bottom = (0..picture.height()).rfind(has_changed).unwrap_or(0) + 1;
        let (mut colours, mut indices) = (Vec::new(), Vec::new());
        for &(length, colour) in (top..bottom).flat_map(|y| picture.runs(y)) {
            let index = colours.iter().position(|&known| known == colour).unwrap_or_else(|| {
                colours.push(colour);
                colours.len() - 1
            });
            let index = u8::try_from(index)
                .map_err(|_| Error::Usage("a frame has too many colours for a GIF".into()))?;
            indices.resize(indices.len() + length as usize, index);
        }
        let centiseconds = |time_ps: u64| {
            (time_ps + PICOSECONDS_PER_CENTISECOND / 2) / PICOSECONDS_PER_CENTISECOND
        };
        let band = gif::Frame {
            delay: (centiseconds(self.end_ps) - centiseconds(start_ps)).max(2) as u16,
            top: top as u16,
            width: picture.width() as u16,
            height: (bottom - top) as u16,
            palette: Some(colours.concat()),
            buffer: indices.into(),
            ..gif::Frame::default()
        };
        self.written = Some(picture);
        self.encoder.write_frame(&band).map_err(failed)
    }
}
