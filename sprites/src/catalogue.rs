//! What there is to draw, and how big it is.

/// Declares an enum whose variants are numbered in order and have a name in manifests.
macro_rules! catalogue {
    ($(#[$about:meta])* $kind:ident { $($(#[$doc:meta])* $variant:ident = $name:literal,)+ }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum $kind {
            $($(#[$doc])* $variant,)+
        }

        impl $kind {
            /// Every one, in the order of [`Self::id`].
            pub const ALL: [Self; [$($name),+].len()] = [$(Self::$variant),+];

            /// Its position in [`Self::ALL`], and its number in the circuit.
            pub const fn id(self) -> u64 {
                self as u64
            }

            pub(crate) fn named(name: &str) -> Option<Self> {
                Self::ALL.into_iter().find(|candidate| candidate.name() == name)
            }

            /// Its name in a manifest.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }
        }
    };
}

catalogue! {
    /// Everything on screen but the dino.
    ///
    /// Members of a family have consecutive ids, so the circuit picks one by adding to the first.
    Sprite {
        /// The digit 0.
        Digit0 = "digit-0",
        /// The digit 1.
        Digit1 = "digit-1",
        /// The digit 2.
        Digit2 = "digit-2",
        /// The digit 3.
        Digit3 = "digit-3",
        /// The digit 4.
        Digit4 = "digit-4",
        /// The digit 5.
        Digit5 = "digit-5",
        /// The digit 6.
        Digit6 = "digit-6",
        /// The digit 7.
        Digit7 = "digit-7",
        /// The digit 8.
        Digit8 = "digit-8",
        /// The digit 9.
        Digit9 = "digit-9",
        /// The H before the high score.
        LetterH = "letter-h",
        /// The I before the high score.
        LetterI = "letter-i",
        /// The words GAME OVER.
        GameOver = "game-over",
        /// The restart button.
        Restart = "restart",
        /// A cloud.
        Cloud = "cloud",
        /// A bright star.
        Star0 = "star-0",
        /// A faint star.
        Star1 = "star-1",
        /// The moon as a thin crescent, lit from the right.
        Moon0 = "moon-0",
        /// The moon as a thick crescent, lit from the right.
        Moon1 = "moon-1",
        /// The right half of the moon.
        Moon2 = "moon-2",
        /// The full moon, twice as wide as the other phases.
        Moon3 = "moon-3",
        /// The left half of the moon.
        Moon4 = "moon-4",
        /// The moon as a thick crescent, lit from the left.
        Moon5 = "moon-5",
        /// The moon as a thin crescent, lit from the left.
        Moon6 = "moon-6",
        /// A level tile of ground.
        GroundFlat = "ground-flat",
        /// A tile of ground with mounds.
        GroundBumpy = "ground-bumpy",
        /// One small cactus.
        SmallCactus1 = "small-cactus-1",
        /// Two small cacti.
        SmallCactus2 = "small-cactus-2",
        /// Three small cacti.
        SmallCactus3 = "small-cactus-3",
        /// One large cactus.
        LargeCactus1 = "large-cactus-1",
        /// Two large cacti.
        LargeCactus2 = "large-cactus-2",
        /// Three large cacti.
        LargeCactus3 = "large-cactus-3",
        /// The pterodactyl, wings up.
        BirdUp = "bird-up",
        /// The pterodactyl, wings down.
        BirdDown = "bird-down",
        /// A life in hand.
        Heart = "heart",
        /// A life lost.
        EmptyHeart = "empty-heart",
        /// The sign that the body sensor is silent.
        NoSensor = "no-sensor",
    }
}

impl Sprite {
    /// Width and height in game pixels, before trimming. Where Chrome has the sprite, its size.
    pub const fn size(self) -> (u32, u32) {
        use Sprite::*;
        match self {
            Digit0 | Digit1 | Digit2 | Digit3 | Digit4 => (10, 13),
            Digit5 | Digit6 | Digit7 | Digit8 | Digit9 => (10, 13),
            LetterH | LetterI => (10, 13),
            GameOver => (191, 11),
            Restart => (36, 32),
            Cloud => (46, 14),
            Star0 | Star1 => (9, 9),
            Moon0 | Moon1 | Moon2 | Moon4 | Moon5 | Moon6 => (20, 40),
            Moon3 => (40, 40),
            GroundFlat | GroundBumpy => (600, 12),
            SmallCactus1 => (17, 35),
            SmallCactus2 => (34, 35),
            SmallCactus3 => (51, 35),
            LargeCactus1 => (25, 50),
            LargeCactus2 => (50, 50),
            LargeCactus3 => (75, 50),
            BirdUp | BirdDown => (46, 40),
            Heart | EmptyHeart => (11, 10),
            NoSensor => (24, 16),
        }
    }

    /// Whether it is a star or the moon, and so fades in with the night.
    pub(crate) fn glows(self) -> bool {
        (Self::Star0..=Self::Moon6).contains(&self)
    }
}

catalogue! {
    /// What the dino is doing.
    Pose {
        /// Standing, before the game starts.
        Wait = "wait",
        /// Standing, eye shut.
        Blink = "blink",
        /// The first step of a run.
        RunA = "run-a",
        /// The second step of a run.
        RunB = "run-b",
        /// In the air.
        Jump = "jump",
        /// The first step of a ducking run.
        DuckA = "duck-a",
        /// The second step of a ducking run.
        DuckB = "duck-b",
        /// After a collision.
        Crash = "crash",
    }
}

impl Pose {
    /// Width and height in game pixels. An outfit may reach outside them.
    pub const fn size(self) -> (u32, u32) {
        match self {
            Self::DuckA | Self::DuckB => (59, 47),
            _ => (44, 47),
        }
    }
}

/// How fine the art is, and with it the framebuffers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Scale {
    /// A texel is a game pixel: 640×150 framebuffers.
    #[default]
    One,
    /// Two texels each way to a game pixel: 1280×300 framebuffers.
    Two,
}

impl Scale {
    /// Framebuffer pixels along one side of a game pixel.
    pub const fn factor(self) -> u32 {
        match self {
            Self::One => 1,
            Self::Two => 2,
        }
    }
}
