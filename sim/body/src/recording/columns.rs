//! What a column holds, judged by its name.

/// Standard gravity in m/s².
pub(super) const GRAVITY: f64 = 9.80665;

/// The quantities that the readers look for. Axes and zones count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Quantity {
    /// The recorder's clock, in seconds.
    Time,
    /// The sensor's own clock.
    ChipTime,
    Device,
    /// In g.
    Acceleration(usize),
    /// An acceleration with gravity taken out, which is of no use.
    Motion,
    /// In degrees.
    Roll,
    Pitch,
    /// In kilograms.
    Load(usize),
    /// In g.
    Wrist(usize),
}

/// A recognised column.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Column {
    pub index: usize,
    pub quantity: Quantity,
    /// What to multiply by for the quantity's own unit, if the name gives a unit.
    pub scale: Option<f64>,
}

type Units = &'static [(&'static str, f64)];

const TIME_UNITS: Units = &[
    ("s", 1.0),
    ("sec", 1.0),
    ("seconds", 1.0),
    ("ms", 1e-3),
    ("millis", 1e-3),
    ("msec", 1e-3),
    ("milliseconds", 1e-3),
    ("us", 1e-6),
    ("micros", 1e-6),
    ("microseconds", 1e-6),
    ("ns", 1e-9),
];
const ACCELERATION_UNITS: Units = &[
    ("g", 1.0),
    ("mg", 1e-3),
    ("ms2", 1.0 / GRAVITY),
    ("mps2", 1.0 / GRAVITY),
    ("mss", 1.0 / GRAVITY),
];
const ANGLE_UNITS: Units = &[("deg", 1.0), ("degrees", 1.0), ("rad", 180.0 / std::f64::consts::PI)];
const LOAD_UNITS: Units = &[("kg", 1.0), ("n", 1.0 / GRAVITY), ("lb", 0.453_592_37)];

/// Names without their unit. `#` stands for the letter of an axis or a zone.
const TIME_NAMES: &[&str] = &["t", "time", "timestamp", "elapsed", "seconds", "secondselapsed"];
const ACCELERATION_NAMES: &[&str] = &[
    "a#",
    "acc#",
    "accel#",
    "acceleration#",
    "accelerometer#",
    "#acc",
    "#accel",
    "#acceleration",
    "#",
];

const MOTION_NAMES: &[&str] =
    &["linearacceleration#", "linearacc#", "linacc#", "useracceleration#"];

/// The Chinese edition of WitMotion's program names its columns with these words.
pub(super) const CHINESE_WORDS: [(&str, &str); 5] = [
    ("加速度", "acceleration"),
    ("角度", "angle"),
    ("片上时间", "chiptime"),
    ("时间", "time"),
    ("设备名称", "device"),
];

impl Column {
    /// Recognises `name`, whatever its case, spacing and punctuation.
    pub fn named(index: usize, name: &str) -> Option<Self> {
        let key = key(name);
        let is = |quantity, stems: &[&str], letter: &str, units: Units| {
            stems.iter().find_map(|stem| {
                let unit = key.strip_prefix(&stem.replace('#', letter))?;
                let scale = units.iter().find(|(name, _)| *name == unit).map(|&(_, scale)| scale);
                (scale.is_some() || unit.is_empty()).then_some(Self { index, quantity, scale })
            })
        };
        let each = |letters: &[&str],
                    quantity: fn(usize) -> Quantity,
                    stems: &[&str],
                    units: Units| {
            letters.iter().enumerate().find_map(|(n, letter)| is(quantity(n), stems, letter, units))
        };
        // WitMotion's `T(°)` is a temperature.
        let is_temperature = key == "t" && !name.is_ascii();
        is(Quantity::Time, TIME_NAMES, "", TIME_UNITS)
            .filter(|_| !is_temperature)
            // A unit alone, such as `millis`. Two letters could be anything.
            .or_else(|| {
                is(Quantity::Time, &[""], "", TIME_UNITS).filter(|_| key.len() > 2 || key == "ms")
            })
            .or_else(|| {
                let in_g = each(&["x", "y", "z"], Quantity::Acceleration, &["gf#", "gforce#"], &[]);
                in_g.map(|column| Self { scale: Some(1.0), ..column })
            })
            .or_else(|| {
                each(&["x", "y", "z"], |_| Quantity::Motion, MOTION_NAMES, ACCELERATION_UNITS)
            })
            .or_else(|| is(Quantity::ChipTime, &["chiptime"], "", TIME_UNITS))
            .or_else(|| is(Quantity::Device, &["device", "devicename", "address"], "", &[]))
            .or_else(|| is(Quantity::Roll, &["roll", "anglex"], "", ANGLE_UNITS))
            .or_else(|| is(Quantity::Pitch, &["pitch", "angley"], "", ANGLE_UNITS))
            .or_else(|| {
                each(
                    &["x", "y", "z"],
                    Quantity::Acceleration,
                    ACCELERATION_NAMES,
                    ACCELERATION_UNITS,
                )
            })
            .or_else(|| each(&["x", "y"], Quantity::Wrist, &["wrist#"], ACCELERATION_UNITS))
            .or_else(|| {
                each(&["a", "b", "c", "d", "e"], Quantity::Load, &["#", "zone#"], LOAD_UNITS)
            })
    }

    /// This column in `unit`, as a second header line may give it.
    pub fn in_unit(self, unit: &str) -> Option<Self> {
        let units = match self.quantity {
            Quantity::Time => TIME_UNITS,
            Quantity::Acceleration(_) | Quantity::Wrist(_) => ACCELERATION_UNITS,
            Quantity::Load(_) => LOAD_UNITS,
            Quantity::Roll | Quantity::Pitch => ANGLE_UNITS,
            Quantity::ChipTime | Quantity::Device | Quantity::Motion => &[],
        };
        let &(_, scale) = units.iter().find(|(name, _)| *name == key(unit))?;
        Some(Self { scale: Some(scale), ..self })
    }
}

/// Only the letters and digits of a name, so that `Acceleration X (m/s²)` is `accelerationxms2`.
/// A degree sign drops out in whichever code page it was saved.
fn key(name: &str) -> String {
    let name =
        CHINESE_WORDS.iter().fold(name.to_owned(), |name, (from, to)| name.replace(from, to));
    let name = name.replace('²', "2").replace(['µ', 'μ'], "u").to_ascii_lowercase();
    name.chars().filter(char::is_ascii_alphanumeric).collect()
}

#[cfg(test)]
mod tests {
    use super::Quantity::*;
    use super::*;

    #[test]
    fn names_give_the_quantity_and_its_unit() {
        let known = [
            ("t_ms", Time, Some(1e-3)),
            ("Time(s)", Time, Some(1.0)),
            ("Chip Time()", ChipTime, None),
            ("AccY(g)", Acceleration(1), Some(1.0)),
            ("Acceleration z (m/s²)", Acceleration(2), Some(1.0 / GRAVITY)),
            ("加速度X(g)", Acceleration(0), Some(1.0)),
            ("millis", Time, Some(1e-3)),
            ("gFz", Acceleration(2), Some(1.0)),
            ("ax", Acceleration(0), None),
            ("Angle Y(¡ã)", Pitch, None),
            ("C [kg]", Load(2), Some(1.0)),
            ("wrist_y_g", Wrist(1), Some(1.0)),
        ];
        for (name, quantity, scale) in known {
            assert_eq!(
                Column::named(0, name),
                Some(Column { index: 0, quantity, scale }),
                "{name}"
            );
        }
        for name in ["T(°)", "AsX(°/s)", "gx_rads", "hx", "ax_furlongs", "D0", ""] {
            assert_eq!(Column::named(0, name), None, "{name}");
        }
    }
}
