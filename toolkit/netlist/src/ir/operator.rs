//! The operators, each defined once by what it does to plain numbers.

/// The low `width` bits set, for a width of 1 to 64.
pub const fn mask(width: u32) -> u64 {
    u64::MAX >> (64 - width)
}

/// Reads the low `width` bits of `value` as two's complement.
pub const fn sign_extend(value: u64, width: u32) -> i64 {
    (value << (64 - width)) as i64 >> (64 - width)
}

/// An operator with one operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOp {
    /// As wide as its operand.
    Not,
    /// As wide as its operand; the most negative value stays itself.
    Negate,
    /// One bit: every bit is set.
    All,
    /// One bit: some bit is set.
    Any,
    /// One bit: an odd number of bits are set.
    Parity,
}

impl UnaryOp {
    pub fn result_width(self, operand_width: u32) -> u32 {
        if matches!(self, Self::Not | Self::Negate) { operand_width } else { 1 }
    }

    pub fn apply(self, a: u64, width: u32) -> u64 {
        match self {
            Self::Not => !a & mask(width),
            Self::Negate => a.wrapping_neg() & mask(width),
            Self::All => u64::from(a == mask(width)),
            Self::Any => u64::from(a != 0),
            Self::Parity => u64::from(a.count_ones() % 2),
        }
    }
}

/// Both operands have one width, except that a shift distance may have any.
///
/// Arithmetic wraps at that width, a shift by the width or more gives 0, and a comparison gives
/// one bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    /// Without signs. It gives 0 for a divisor of 0.
    Divide,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    Equal,
    NotEqual,
    Less {
        signed: bool,
    },
    LessOrEqual {
        signed: bool,
    },
    Greater {
        signed: bool,
    },
    GreaterOrEqual {
        signed: bool,
    },
}

impl BinaryOp {
    /// For a comparison, whether it reads its operands as signed.
    pub fn compares_signed(self) -> Option<bool> {
        match self {
            Self::Equal | Self::NotEqual => Some(false),
            Self::Less { signed }
            | Self::LessOrEqual { signed }
            | Self::Greater { signed }
            | Self::GreaterOrEqual { signed } => Some(signed),
            _ => None,
        }
    }

    pub fn is_shift(self) -> bool {
        matches!(self, Self::ShiftLeft | Self::ShiftRight)
    }

    pub fn result_width(self, left_width: u32) -> u32 {
        if self.compares_signed().is_some() { 1 } else { left_width }
    }

    /// The answer of an ordering that one known side settles, as in `x >= 0`.
    pub fn foregone(self, a: Option<u64>, b: Option<u64>, width: u32) -> Option<u64> {
        let is_signed = self.compares_signed()?;
        if matches!(self, Self::Equal | Self::NotEqual) || a.is_some() == b.is_some() {
            return None;
        }
        let ends = if is_signed { [1 << (width - 1), mask(width) >> 1] } else { [0, mask(width)] };
        let [low, high] = ends.map(|end| self.apply(a.unwrap_or(end), b.unwrap_or(end), width));
        (low == high).then_some(low)
    }

    pub fn apply(self, a: u64, b: u64, width: u32) -> u64 {
        let order = |signed: bool| {
            if signed { sign_extend(a, width).cmp(&sign_extend(b, width)) } else { a.cmp(&b) }
        };
        let result = match self {
            Self::Add => a.wrapping_add(b),
            Self::Subtract => a.wrapping_sub(b),
            Self::Multiply => a.wrapping_mul(b),
            Self::Divide => a.checked_div(b).unwrap_or(0),
            Self::And => a & b,
            Self::Or => a | b,
            Self::Xor => a ^ b,
            Self::ShiftLeft | Self::ShiftRight if b >= 64 => 0,
            Self::ShiftLeft => a << b,
            Self::ShiftRight => a >> b,
            Self::Equal => u64::from(a == b),
            Self::NotEqual => u64::from(a != b),
            Self::Less { signed } => u64::from(order(signed).is_lt()),
            Self::LessOrEqual { signed } => u64::from(order(signed).is_le()),
            Self::Greater { signed } => u64::from(order(signed).is_gt()),
            Self::GreaterOrEqual { signed } => u64::from(order(signed).is_ge()),
        };
        result & mask(width)
    }
}
