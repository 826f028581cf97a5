//! Tables of the loads on the mat, with the wristband's acceleration if there is one.

use super::columns::Quantity;
use super::table::Table;
use super::thigh::FASTEST_HZ;
use super::{Burst, ReadOptions, Recording, Weighing, check_line_carries, clock, thin};
use crate::packet::Packet;
use dino_files::InputError;

/// The faster of the HX711's two rates.
const HX711_HZ: f64 = 80.0;
/// Under this, the chips must be at the slower.
const SLOW_HZ: f64 = 20.0;

pub(super) fn read(
    table: &Table,
    options: &ReadOptions,
    baud: u32,
    recording: &mut Recording,
) -> Result<(), InputError> {
    let mut zones = Vec::new();
    for (zone, example) in ["a_kg", "b_kg", "c_kg", "d_kg", "e_kg"].into_iter().enumerate() {
        let column = table.column(Quantity::Load(zone)).filter(|column| column.scale.is_some());
        zones.push(column.ok_or_else(|| table.lacks(example))?);
    }
    let wrist = [0, 1].map(|axis| table.column(Quantity::Wrist(axis)));
    let (notes, mut weighings, mut bursts) = (&mut recording.notes, Vec::new(), Vec::new());
    if wrist.iter().flatten().any(|column| column.scale.is_none()) {
        notes.push("the wrist's acceleration has no unit, and is taken to be in g".into());
    }
    for (time_s, row) in clock::timed_rows(table, &zones, options, notes)? {
        let value = |column| Ok(table.number(row, column)? * column.scale.unwrap_or(1.0));
        let mut kg = [0.0; 5];
        for (load, &column) in kg.iter_mut().zip(&zones) {
            *load = value(column)?;
        }
        weighings.push(Weighing { time_s, kg });
        let [x, y] =
            wrist.map(|column| column.filter(|&c| !table.cell(row, c).is_empty()).map(value));
        if x.is_some() || y.is_some() {
            let g = [x.unwrap_or(Ok(0.0))?, y.unwrap_or(Ok(0.0))?, 0.0];
            bursts.push(Burst { time_s, bytes: Packet::acceleration(g).to_bytes().into() });
        }
    }
    let rate_hz = thin(&mut weighings, |weighing| weighing.time_s, HX711_HZ, notes);
    if (1.0..SLOW_HZ).contains(&rate_hz) {
        notes.push(format!(
            "at {rate_hz:.0} readings a second, a real HX711 blurs the moves; set it to {HX711_HZ}"
        ));
    }
    check_line_carries(thin(&mut bursts, |burst| burst.time_s, FASTEST_HZ, notes), 1, baud)?;
    (recording.mat, recording.wrist) = (weighings.into(), bursts.into());
    Ok(())
}
