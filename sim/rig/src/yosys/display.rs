//! Reads the formats of `$print` cells, such as `x is {8:> 3d-u}`. Yosys's manual defines them.

use dino_netlist::flat::{Field, Format, Justify, Notation, Piece};

pub fn format(mut rest: &str) -> Option<Format> {
    let mut pieces = Vec::new();
    while let Some((text, after)) = rest.split_once('{') {
        pieces.push(Piece::Text(text.replace("}}", "}")));
        if let Some(after) = after.strip_prefix('{') {
            pieces.push(Piece::Text("{".into()));
            rest = after;
        } else {
            let (inside, after) = after.split_once('}')?;
            pieces.push(Piece::Field(field(inside)?));
            rest = after;
        }
    }
    pieces.push(Piece::Text(rest.replace("}}", "}")));
    Some(Format(pieces))
}

fn field(text: &str) -> Option<Field> {
    let (bits, rest) = text.split_once(':')?;
    let mut letters = rest.chars();
    let justify = match letters.next()? {
        '<' => Justify::Left,
        '=' => Justify::Digits,
        _ => Justify::Right,
    };
    let (padding, rest) = (letters.next()?, letters.as_str());
    let (least, kind) = rest.split_at(rest.find(|letter: char| !letter.is_ascii_digit())?);
    let notation = match kind.chars().next()? {
        'b' => Notation::Unsigned { radix: 2 },
        'o' => Notation::Unsigned { radix: 8 },
        'h' => Notation::Unsigned { radix: 16 },
        'd' if kind.ends_with('s') => Notation::Signed,
        'd' => Notation::Unsigned { radix: 10 },
        'c' => Notation::Letters,
        't' | 'r' => Notation::Time,
        _ => return None,
    };
    let least_letters = least.parse::<u16>().unwrap_or(0).into();
    Some(Field { bits: bits.parse().ok()?, notation, least_letters, padding, justify })
}
