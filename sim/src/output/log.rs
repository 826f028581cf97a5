use crate::{Error, GameState};
use dino_files::WholeFile;
use std::io::{BufWriter, Write};
use std::path::Path;

const HEADER: &str = "frame,state,dino_y,speed,score,high_score,lives,night,\
    running_score,ducking,immunity,night_level,attract,obstacles,obstacle_x,obstacle_y,obstacle_width";

/// A CSV file with a row for each frame, which says what that frame shows.
#[derive(Debug)]
pub struct Log(BufWriter<WholeFile>);

impl Log {
    /// Starts the file with its header.
    ///
    /// # Errors
    ///
    /// If it cannot be written.
    pub fn create(path: &Path) -> Result<Self, Error> {
        let mut file = super::create(path)?;
        writeln!(file, "{HEADER}")?;
        Ok(Self(file))
    }

    /// Adds a row.
    ///
    /// # Errors
    ///
    /// If it cannot be written.
    pub fn add(&mut self, frame: u64, state: &GameState) -> Result<(), Error> {
        let GameState {
            dino_y,
            speed,
            score,
            high_score,
            lives,
            running_score,
            immunity_ticks,
            night_level,
            ..
        } = state;
        let [night, ducking, attract] =
            [state.night, state.ducking, state.attract_mode].map(u8::from);
        let (phase, obstacles) = (state.phase.name(), state.obstacles.len());
        let oldest =
            state.obstacles.first().map_or(",,".into(), |o| format!("{},{},{}", o.x, o.y, o.width));
        Ok(writeln!(
            self.0,
            "{frame},{phase},{dino_y},{speed:.3},{score},{high_score},{lives},{night},\
             {running_score},{ducking},{immunity_ticks},{night_level},{attract},{obstacles},{oldest}"
        )?)
    }

    /// Gives the file its name.
    ///
    /// # Errors
    ///
    /// If it cannot be written.
    pub fn finish(self) -> Result<(), Error> {
        super::finish(self.0)
    }
}
