//! Tables of accelerations, as the packets that a sensor on the thigh would have sent.

use super::columns::{Column, GRAVITY, Quantity};
use super::table::{Row, Table};
use super::{Axis, Burst, ReadOptions, Recording, check_line_carries, clock, median, thin, tilt};
use crate::packet::Packet;
use dino_files::InputError;
use itertools::Itertools;

/// The sensor's fastest setting.
pub(super) const FASTEST_HZ: f64 = 200.0;

/// One reading, with x along the thigh.
pub(super) struct Sample {
    pub time_s: f64,
    pub g: [f64; 3],
    /// The thigh's angle from horizontal.
    pub pitch_degrees: Option<f64>,
}

impl Sample {
    /// Turns a reading of a sensor whose `axis` lies along the thigh. Angles are in degrees.
    pub fn along(
        axis: Axis,
        time_s: f64,
        mut g: [f64; 3],
        roll: Option<f64>,
        pitch: Option<f64>,
    ) -> Self {
        g.rotate_left(axis as usize);
        // At rest the sensor reads (-sin pitch, cos pitch sin roll, cos pitch cos roll).
        let from_both = |share: fn(f64) -> f64| {
            let upward = pitch?.to_radians().cos() * share(roll?.to_radians());
            Some((-upward).asin().to_degrees())
        };
        let pitch_degrees = match axis {
            Axis::X => pitch,
            Axis::Y => from_both(f64::sin),
            Axis::Z => from_both(f64::cos),
        };
        Self { time_s, g, pitch_degrees }
    }
}

pub(super) fn read(
    table: &Table,
    options: &ReadOptions,
    baud: u32,
    recording: &mut Recording,
) -> Result<(), InputError> {
    let notes = &mut recording.notes;
    let column = |axis, example| table.required(Quantity::Acceleration(axis), example);
    let columns = [column(0, "ax_g")?, column(1, "ay_g")?, column(2, "az_g")?];
    let rows = clock::timed_rows(table, &columns, options, notes)?;
    let written = |row: &Row| {
        let [x, y, z] = columns.map(|column| table.number(row, column));
        Ok([x?, y?, z?])
    };
    let readings: Vec<[f64; 3]> =
        rows.iter().map(|(_, row)| written(row)).collect::<Result<_, InputError>>()?;
    let scales = scales(columns, &readings, notes)?;
    let angle = |row: &Row, quantity| {
        let column = table.column(quantity).filter(|&column| !row.cell(column).is_empty());
        column.map(|c| Ok(table.number(row, c)? * c.scale.unwrap_or(1.0))).transpose()
    };
    let mut samples = Vec::new();
    for ((time_s, row), reading) in rows.into_iter().zip(readings) {
        let g = [0, 1, 2].map(|axis| (reading[axis] * scales[axis]).clamp(-16.0, 16.0));
        let (roll, pitch) = (angle(row, Quantity::Roll)?, angle(row, Quantity::Pitch)?);
        samples.push(Sample::along(options.axis, time_s, g, roll, pitch));
    }
    notes.extend(doubt_about_axis(&samples, options.axis));
    recording.thigh = bursts(samples, baud)?;
    Ok(())
}

/// An acceleration packet and an angle packet for each sample.
pub(super) fn bursts(mut samples: Vec<Sample>, baud: u32) -> Result<Vec<Burst>, InputError> {
    tilt::fill_pitch(&mut samples);
    check_line_carries(thin(&mut samples, |sample| sample.time_s, FASTEST_HZ), 2, baud)?;
    let burst = |sample: Sample| {
        let packets =
            [Some(Packet::acceleration(sample.g)), sample.pitch_degrees.map(Packet::pitch)];
        let bytes = packets.into_iter().flatten().flat_map(Packet::to_bytes).collect();
        Burst { time_s: sample.time_s, bytes }
    };
    Ok(samples.into_iter().map(burst).collect())
}

/// What turns each column into g: from its name, or else from the size of gravity in it.
fn scales(
    columns: [Column; 3],
    readings: &[[f64; 3]],
    notes: &mut Vec<String>,
) -> Result<[f64; 3], InputError> {
    let usual = |scales: [f64; 3]| {
        let length = |r: &[f64; 3]| tilt::length([0, 1, 2].map(|axis| r[axis] * scales[axis]));
        median(readings.iter().map(length)).unwrap_or(1.0)
    };
    let with = |guess: f64| columns.map(|column| column.scale.unwrap_or(guess));
    let holds_gravity = |guess: f64| (0.4..3.0).contains(&usual(with(guess)));
    if columns.iter().all(|column| column.scale.is_some()) {
        if !holds_gravity(1.0) {
            notes.push(format!(
                "the acceleration is usually {:.2} g, where gravity alone gives 1; check the unit, \
                 and that gravity is included",
                usual(with(1.0))
            ));
        }
        return Ok(with(1.0));
    }
    let (unit, guess) = [("g", 1.0), ("m/s²", 1.0 / GRAVITY)]
        .into_iter()
        .find(|&(_, guess)| holds_gravity(guess))
        .ok_or_else(|| {
            InputError::new("the acceleration has no unit; name its columns like ax_g or ax_ms2")
        })?;
    notes.push(format!("the acceleration has no unit; gravity shows it to be {unit}"));
    Ok(with(guess))
}

/// Says so if the thigh seems to lie flat throughout, which a wrong axis also looks like.
fn doubt_about_axis(samples: &[Sample], axis: Axis) -> Option<String> {
    let usual = |axis: usize| median(samples.iter().map(|s| s.g[axis].abs())).unwrap_or(0.0);
    let upright = (0..3).position_max_by(|&a, &b| usual(a).total_cmp(&usual(b)))?;
    let name = |turned: usize| ["x", "y", "z"][(axis as usize + turned) % 3];
    (upright != 0).then(|| {
        let (taken, other) = (name(0), name(upright));
        format!(
            "gravity lies mostly along {other}, not {taken}; unless the player was sitting, try \
             --axis {other}"
        )
    })
}
