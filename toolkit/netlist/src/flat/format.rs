//! How a design prints its values, as Verilog's `$display` does.

use std::fmt::Write;

/// Text, with a place for each value.
#[derive(Clone, Debug, Default)]
pub struct Format(pub Vec<Piece>);

#[derive(Clone, Debug)]
pub enum Piece {
    Text(String),
    Field(Field),
}

#[derive(Clone, Copy, Debug)]
pub struct Field {
    /// It takes a value for each 64 of these, the lowest first.
    pub bits: usize,
    pub notation: Notation,
    pub least_letters: usize,
    pub padding: char,
    pub justify: Justify,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    Unsigned {
        radix: u32,
    },
    Signed,
    /// Eight bits to a letter.
    Letters,
    /// The time, in picoseconds.
    Time,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Justify {
    Left,
    Right,
    /// To the right, but for the sign.
    Digits,
}

impl Format {
    /// Adds to `text`, taking from `values` as many as it has places for.
    pub fn print(&self, text: &mut String, time_ps: u64, values: &mut impl Iterator<Item = u64>) {
        for piece in &self.0 {
            match piece {
                Piece::Text(own) => text.push_str(own),
                Piece::Field(field) => {
                    let words = values.take(field.bits.div_ceil(64)).collect();
                    field.pad(text, &field.spell(words, time_ps));
                }
            }
        }
    }
}

impl Field {
    fn spell(&self, mut words: Vec<u64>, time_ps: u64) -> String {
        let top_bit = self.bits.saturating_sub(1) % 64;
        match self.notation {
            Notation::Time => time_ps.to_string(),
            Notation::Letters => {
                let bytes = words.iter().rev().flat_map(|word| word.to_be_bytes());
                bytes.filter(|&byte| byte != 0).map(char::from).collect()
            }
            Notation::Signed if words.last().is_some_and(|top| top >> top_bit == 1) => {
                let mut carry = true;
                for word in &mut words {
                    (*word, carry) = (!*word).overflowing_add(carry.into());
                }
                if let Some(top) = words.last_mut() {
                    *top &= u64::MAX >> (63 - top_bit);
                }
                format!("-{}", digits(words, 10))
            }
            Notation::Signed => digits(words, 10),
            Notation::Unsigned { radix } => digits(words, radix),
        }
    }

    fn pad(&self, text: &mut String, spelled: &str) {
        let room = self.least_letters.saturating_sub(spelled.chars().count());
        let padding = self.padding.to_string().repeat(room);
        let _ = match (self.justify, spelled.strip_prefix('-')) {
            (Justify::Left, _) => write!(text, "{spelled}{padding}"),
            (Justify::Digits, Some(digits)) => write!(text, "-{padding}{digits}"),
            _ => write!(text, "{padding}{spelled}"),
        };
    }
}

fn digits(mut words: Vec<u64>, radix: u32) -> String {
    let mut lowest_first = Vec::new();
    while lowest_first.is_empty() || words.iter().any(|&word| word != 0) {
        let mut remainder = 0;
        for word in words.iter_mut().rev() {
            let both = remainder << 64 | u128::from(*word);
            (*word, remainder) = ((both / u128::from(radix)) as u64, both % u128::from(radix));
        }
        lowest_first.extend(char::from_digit(remainder as u32, radix));
    }
    lowest_first.into_iter().rev().collect()
}
