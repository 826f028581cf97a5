//! Tables of accelerations, as the packets that a sensor on the thigh would have sent.

use super::columns::{GRAVITY, Quantity};
use super::sample::{Sample, length};
use super::table::Table;
use super::{Axis, Burst, ReadOptions, check_line_carries, clock, median, thin, tilt};
use crate::packet::Packet;
use dino_files::InputError;
use itertools::Itertools;

/// The sensor's fastest setting.
pub(super) const FASTEST_HZ: f64 = 200.0;
/// The sensor's range.
const LARGEST_G: f64 = 16.0;
/// Over this long, what the legs add to gravity cancels.
const AVERAGING_S: f64 = 1.0;
const RECORD_GRAVITY: &str =
    "record the acceleration with gravity (in phyphox, \"Acceleration with g\")";

pub(super) fn samples(
    table: &Table,
    options: &ReadOptions,
    notes: &mut Vec<String>,
) -> Result<Vec<Sample>, InputError> {
    let column = |axis, example| {
        table.column(Quantity::Acceleration(axis)).ok_or_else(|| {
            match table.column(Quantity::Motion) {
                Some(motion) => table.fault(format!(
                    "gravity is missing from {}; {RECORD_GRAVITY}",
                    table.name(motion)
                )),
                None => table.lacks(example),
            }
        })
    };
    let columns = [column(0, "ax_g")?, column(1, "ay_g")?, column(2, "az_g")?];
    let angle = |row, quantity| {
        let column = table.column(quantity).filter(|&column| !table.cell(row, column).is_empty());
        column.map(|c| Ok(table.number(row, c)? * c.scale.unwrap_or(1.0))).transpose()
    };
    let rows = clock::timed_rows(table, &columns, options, notes)?;
    let mut samples = Vec::with_capacity(rows.len());
    for (time_s, row) in rows {
        let [x, y, z] = columns.map(|column| table.number(row, column));
        let (roll, pitch) = (angle(row, Quantity::Roll)?, angle(row, Quantity::Pitch)?);
        samples.push(Sample::along(options.axis, time_s, [x?, y?, z?], roll, pitch));
    }
    let mut named_scales = columns.map(|column| column.scale);
    named_scales.rotate_left(options.axis as usize);
    let scales = scales(named_scales, &samples, notes)?;
    let mut clipped = 0;
    for sample in &mut samples {
        let g = [0, 1, 2].map(|axis| sample.g[axis] * scales[axis]);
        sample.g = g.map(|g| g.clamp(-LARGEST_G, LARGEST_G));
        clipped += usize::from(sample.g != g);
    }
    if clipped > 0 {
        notes.push(format!("rows cut down to the sensor's range of {LARGEST_G} g: {clipped}"));
    }
    notes.extend(doubt_about_axis(&samples, options.axis));
    Ok(samples)
}

/// An acceleration packet and an angle packet for each sample.
pub(super) fn bursts(
    mut samples: Vec<Sample>,
    baud: u32,
    notes: &mut Vec<String>,
) -> Result<Vec<Burst>, InputError> {
    if tilt::contradicts_gravity(&samples) {
        notes.push(
            "the angle contradicts gravity, so it is ignored and the tilt comes from gravity"
                .into(),
        );
        samples.iter_mut().for_each(|sample| sample.pitch_degrees = None);
    }
    tilt::fill_pitch(&mut samples);
    check_line_carries(thin(&mut samples, |sample| sample.time_s, FASTEST_HZ, notes), 2, baud)?;
    let burst = |sample: Sample| {
        let packets =
            [Packet::acceleration(sample.g), Packet::pitch(sample.pitch_degrees.unwrap_or(0.0))];
        Burst { time_s: sample.time_s, bytes: packets.map(Packet::to_bytes).concat() }
    };
    Ok(samples.into_iter().map(burst).collect())
}

/// What turns each axis into g: from its column's name, or else from the size of gravity in it.
fn scales(
    named: [Option<f64>; 3],
    samples: &[Sample],
    notes: &mut Vec<String>,
) -> Result<[f64; 3], InputError> {
    let with = |guess: f64| named.map(|scale| scale.unwrap_or(guess));
    let spell = |sample: &Sample| (sample.time_s / AVERAGING_S).floor();
    // The size of the average in each second. Shaking alone averages to nothing.
    let gravities = |guess: f64| {
        samples.chunk_by(move |one, next| spell(one) == spell(next)).map(move |run| {
            let mean = |axis: usize| {
                run.iter().map(|sample| sample.g[axis]).sum::<f64>() / run.len() as f64
            };
            length([0, 1, 2].map(|axis| mean(axis) * with(guess)[axis]))
        })
    };
    let usual = median(gravities(1.0)).unwrap_or(1.0);
    let missing = |unit: &str| {
        InputError::new(format!(
            "gravity is missing: the acceleration averages {usual:.2}{unit}, where gravity alone gives 1 g; \
             {RECORD_GRAVITY}, and name its columns by their unit, like ax_g or ax_ms2"
        ))
    };
    if named.iter().all(Option::is_some) {
        let is_brief = samples.last().is_none_or(|last| last.time_s < AVERAGING_S / 2.0);
        return match usual {
            _ if is_brief => Ok(with(1.0)),
            ..0.4 => Err(missing(" g")),
            ..3.0 => Ok(with(1.0)),
            _ => Err(InputError::new(format!(
                "the acceleration averages {usual:.1} g, where gravity alone gives 1; name its \
                 columns by their true unit, like ax_ms2 or ax_mg"
            ))),
        };
    }
    let holds_gravity = |guess: f64| {
        gravities(guess).filter(|g| (0.6..1.8).contains(g)).count() * 4
            >= gravities(guess).count() * 3
    };
    let units = [("g", 1.0), ("m/s²", 1.0 / GRAVITY), ("mg", 1e-3)];
    match units.into_iter().find(|&(_, guess)| holds_gravity(guess)) {
        Some((unit, guess)) => {
            notes.push(format!("the acceleration has no unit; gravity shows it to be {unit}"));
            Ok(with(guess))
        }
        None if usual < 0.6 * GRAVITY => Err(missing("")),
        None => Err(InputError::new(
            "the acceleration has no unit; name its columns like ax_g or ax_ms2",
        )),
    }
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
