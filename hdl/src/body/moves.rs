/// Something that the player does.
///
/// On `move_tx` a move's capital letter says that it has begun, and its small letter that it has
/// ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Move {
    /// `D`: a squat, or standing on the mat's backward zones.
    Duck,
    /// `J`: a jump that the thigh sensor feels, or one on the mat's middle zone.
    Jump,
    /// `F`: a jump from the forward zones.
    JumpForward,
    /// `B`: a jump from the backward zones.
    JumpBackward,
    /// `R`: running on the forward zones.
    Run,
    /// `V`: running on the backward zones.
    RunBackward,
    /// `P`: a punch.
    Punch,
}

impl Move {
    /// Every move, in the order in which changes on the same clock are sent.
    pub const ALL: &[Self] = &[
        Self::Duck,
        Self::Jump,
        Self::JumpForward,
        Self::JumpBackward,
        Self::Run,
        Self::RunBackward,
        Self::Punch,
    ];

    /// Its name in lists of moves and in key maps.
    pub fn name(self) -> &'static str {
        self.spelling().0
    }

    /// The move that a byte from `move_tx` is about, and whether it begins.
    pub fn from_byte(byte: u8) -> Option<(Self, bool)> {
        let found = Self::ALL.iter().find(|each| each.letter() == byte.to_ascii_uppercase())?;
        Some((*found, byte.is_ascii_uppercase()))
    }

    pub(super) fn letter(self) -> u8 {
        self.spelling().1
    }

    fn spelling(self) -> (&'static str, u8) {
        match self {
            Self::Duck => ("duck", b'D'),
            Self::Jump => ("jump", b'J'),
            Self::JumpForward => ("jump-forward", b'F'),
            Self::JumpBackward => ("jump-backward", b'B'),
            Self::Run => ("run", b'R'),
            Self::RunBackward => ("run-backward", b'V'),
            Self::Punch => ("punch", b'P'),
        }
    }
}

/// In the circuit, the moves under way are a word with the bits below.
pub(super) type Moves = dino_netlist::prelude::Bits<MOVES>;
pub(super) const MOVES: usize = Move::ALL.len();
pub(super) const DUCK: usize = Move::Duck as usize;
pub(super) const JUMP: usize = Move::Jump as usize;
pub(super) const JUMP_FORWARD: usize = Move::JumpForward as usize;
pub(super) const JUMP_BACKWARD: usize = Move::JumpBackward as usize;
pub(super) const RUN: usize = Move::Run as usize;
pub(super) const RUN_BACKWARD: usize = Move::RunBackward as usize;
pub(super) const PUNCH: usize = Move::Punch as usize;
