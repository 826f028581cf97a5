use super::text::{Name, Words, bare};
use serde::Deserialize;
use std::ops::RangeInclusive;

/// The `[fpga]` table of a board file.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Fpga {
    pub family: Family,
    pub part: toml::Spanned<Name>,
    /// In the family's own unit: M9K, RAMB36 or DP16KD.
    pub block_rams: u32,
    /// For every pin that `[io_standards]` does not list.
    pub io_standard: Words,
}

/// A family of FPGAs. It decides the PLL, the shapes of block RAM and the tools.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub(crate) enum Family {
    CycloneIvE,
    Max10,
    Artix7,
    Ecp5,
}

impl Family {
    const ALL: [Self; 4] = [Self::CycloneIvE, Self::Max10, Self::Artix7, Self::Ecp5];

    /// The name as the vendor's tools spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::CycloneIvE => "Cyclone IV E",
            Self::Max10 => "MAX 10",
            Self::Artix7 => "Artix-7",
            Self::Ecp5 => "ECP5",
        }
    }

    /// How its part numbers begin.
    pub fn part_prefixes(self) -> &'static [&'static str] {
        match self {
            Self::CycloneIvE => &["EP4CE"],
            Self::Max10 => &["10M"],
            Self::Artix7 => &["XC7A", "XA7A"],
            Self::Ecp5 => &["LFE5U"],
        }
    }

    /// The oscillators that its PLL takes.
    pub fn pll_input_hz(self) -> RangeInclusive<u64> {
        match self {
            Self::CycloneIvE | Self::Max10 => 5_000_000..=472_500_000,
            Self::Artix7 => 10_000_000..=800_000_000,
            Self::Ecp5 => 8_000_000..=400_000_000,
        }
    }

    pub fn is_intel(self) -> bool {
        matches!(self, Self::CycloneIvE | Self::Max10)
    }
}

impl TryFrom<String> for Family {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Self::ALL.into_iter().find(|family| bare(family.name()) == bare(&text)).ok_or_else(|| {
            format!("unknown family {text:.40?}; use cyclone-iv-e, max-10, artix-7 or ecp5")
        })
    }
}

/// nextpnr's options for an ECP5 part number such as `LFE5U-85F-6BG381C`.
pub(crate) fn nextpnr_options(part: &str) -> Option<[String; 5]> {
    let part = part.to_ascii_uppercase();
    let [series, size, ending] = part.split('-').collect::<Vec<_>>()[..] else { return None };
    let device = match (series, size.strip_suffix('F')?) {
        ("LFE5U", size @ ("12" | "25" | "45" | "85")) => format!("--{size}k"),
        ("LFE5UM", size @ ("25" | "45" | "85")) => format!("--um-{size}k"),
        ("LFE5UM5G", size @ ("25" | "45" | "85")) => format!("--um5g-{size}k"),
        _ => return None,
    };
    let (speed @ ("6" | "7" | "8"), package) = ending.split_at_checked(1)? else { return None };
    let package = match package.trim_end_matches(['C', 'I']).split_at_checked(2)? {
        ("BG", balls @ ("256" | "381" | "554" | "756")) => format!("CABGA{balls}"),
        ("MG", "285") => "CSFBGA285".to_owned(),
        ("TG", "144") => "TQFP144".to_owned(),
        _ => return None,
    };
    Some([device, "--package".to_owned(), package, "--speed".to_owned(), speed.to_owned()])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_ecp5_part_number_gives_size_package_and_speed() {
        let options = |part| nextpnr_options(part).map(|options| options.join(" "));
        assert_eq!(options("LFE5U-85F-6BG381C").unwrap(), "--85k --package CABGA381 --speed 6");
        assert_eq!(
            options("lfe5um5g-25f-8mg285i").unwrap(),
            "--um5g-25k --package CSFBGA285 --speed 8"
        );
        assert_eq!(options("LFE5U-85F"), None);
        assert_eq!(options("LFE5U-85F-9BG381C"), None);
    }
}
