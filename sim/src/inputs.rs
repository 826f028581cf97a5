/// A button or a switch of `dino_core`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Button {
    /// Jumps, and starts a game.
    Jump,
    /// Ducks, or drops from the air.
    Duck,
    /// Resets the circuit at the end of the frame, so that the picture stays in step.
    Reset,
    /// The circuit plays by itself.
    Autopilot,
    /// Shows the X-ray.
    Xray,
    /// Shows the test pattern.
    TestPattern,
    /// The sensor and the mat count.
    BodyControl,
}

impl Button {
    /// Every one.
    pub const ALL: &[Self] = &[
        Self::Jump,
        Self::Duck,
        Self::Reset,
        Self::Autopilot,
        Self::Xray,
        Self::TestPattern,
        Self::BodyControl,
    ];

    /// Its name in scripts, which is its port's.
    pub fn name(self) -> &'static str {
        match self {
            Self::Jump => "jump",
            Self::Duck => "duck",
            Self::Reset => "reset",
            Self::Autopilot => "autopilot",
            Self::Xray => "xray",
            Self::TestPattern => "test_pattern",
            Self::BodyControl => "body_control",
        }
    }
}

/// The buttons that are down, and the switches that are on, during one frame.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Inputs(u16);

impl Inputs {
    /// Nothing.
    pub const NONE: Self = Self(0);
    /// Only jump.
    pub const JUMP: Self = Self::NONE.with(Button::Jump, true);
    /// Only duck.
    pub const DUCK: Self = Self::NONE.with(Button::Duck, true);
    /// Only the autopilot.
    pub const AUTOPILOT: Self = Self::NONE.with(Button::Autopilot, true);

    /// The same, with one button down or up.
    #[must_use]
    pub const fn with(self, button: Button, is_down: bool) -> Self {
        Self(self.0 & !(1 << button as u16) | (is_down as u16) << button as u16)
    }

    /// Whether a button is down.
    pub const fn has(self, button: Button) -> bool {
        self.0 >> button as u16 & 1 == 1
    }

    /// Only the switches. Those that are on in frame 0 were on at power-up.
    pub(crate) const fn switches(self) -> Self {
        self.with(Button::Jump, false).with(Button::Duck, false).with(Button::Reset, false)
    }
}

impl std::ops::BitOr for Inputs {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl std::fmt::Debug for Inputs {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_set().entries(Button::ALL.iter().filter(|&&button| self.has(button))).finish()
    }
}
