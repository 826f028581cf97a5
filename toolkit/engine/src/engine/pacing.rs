//! Decides when a busy clock runs in bursts, and on which words.
//!
//! Every style of code gives the same results, so nothing here can make a simulation wrong. It is
//! all a bet on speed: that the words which changed most in a recent *survey* will go on doing so.

use super::codegen::Style;

/// The first survey is this long. Each is four times the last, so a short run is sped up early and
/// a long one is judged on a long sample.
const FIRST_SURVEY_EDGES: u64 = 1 << 8;
const LONGEST_SURVEY_EDGES: u64 = 1 << 20;
/// The time between surveys, as a multiple of the last one's length.
const EARLY_REST: u64 = 3;
const SETTLED_REST: u64 = 200;

/// A burst cannot see the clock go quiet, so it is not worth starting in a busy spell this short...
const SHORT_SPELL_EDGES: u64 = 12;
/// ...and it pauses after this many edges, or a quarter of the spell so far, to look.
const BURST_EDGES: u64 = 256;
/// The tracked edges after a burst has met a cold change, which takes a few edges to die down.
const LEAST_PATIENCE: u64 = 4;
const MOST_PATIENCE: u64 = 256;

/// A situation must come up about this often, times the bursts there are, to get one of its own.
const MISFITS_PER_BURST: u64 = 16;
const MOST_BURSTS: usize = 24;

/// How a call of generated code ended.
#[derive(Clone, Copy)]
pub struct Stretch {
    pub style: Style,
    pub edges: u64,
    /// It ran all the edges that it was asked to.
    pub is_complete: bool,
    pub is_busy: bool,
    pub changed_cold_word: bool,
}

pub struct Pacing {
    survey_edges: u64,
    /// The edges run since the last survey began.
    age_edges: u64,
    is_surveying: bool,
    spell_edges: u64,
    /// The last edge changed only hot words, and nothing has happened since. Bursts rely on that.
    is_steady: bool,
    patience: u64,
    /// How often no burst has fitted.
    misfits: u64,
}

/// What the scheduler must do for the pacing.
pub enum Chore {
    /// Zero the counts of changes.
    BeginSurvey,
    /// Choose the hot words from the counts over this many edges.
    EndSurvey(u64),
}

impl Pacing {
    pub fn new() -> Self {
        Self {
            survey_edges: FIRST_SURVEY_EDGES,
            age_edges: 0,
            is_surveying: true,
            spell_edges: 0,
            is_steady: false,
            patience: LEAST_PATIENCE,
            misfits: 0,
        }
    }

    /// The style to run next and the most edges to run in it, when `room_edges` are available.
    pub fn choose(&self, has_hot_words: bool, room_edges: u64) -> (Style, u64) {
        if self.is_surveying || !has_hot_words || room_edges < SHORT_SPELL_EDGES {
            (Style::Tracked, u64::MAX)
        } else if self.spell_edges < SHORT_SPELL_EDGES {
            (Style::Tracked, SHORT_SPELL_EDGES)
        } else if self.is_steady {
            (Style::Burst, BURST_EDGES.max(self.spell_edges / 4))
        } else {
            (Style::Tracked, self.patience)
        }
    }

    /// Something from outside has changed.
    pub fn disturb(&mut self) {
        self.is_steady = false;
    }

    /// None of the `bursts` fitted. Says whether to compile one that does.
    pub fn wants_another_burst(&mut self, bursts: usize) -> bool {
        (self.is_steady, self.patience) = (false, (2 * self.patience).min(MOST_PATIENCE));
        self.misfits += 1;
        let is_due = bursts < MOST_BURSTS && self.misfits > MISFITS_PER_BURST * bursts as u64;
        if is_due {
            self.misfits = 0;
        }
        is_due
    }

    pub fn record(&mut self, stretch: Stretch) -> Option<Chore> {
        self.spell_edges = if stretch.is_busy { self.spell_edges + stretch.edges } else { 0 };
        self.is_steady = stretch.style == Style::Tracked && !stretch.changed_cold_word;
        if stretch.style == Style::Burst {
            self.patience = match stretch.edges {
                _ if stretch.is_complete => 1,
                0..LEAST_PATIENCE => (2 * self.patience).min(MOST_PATIENCE),
                _ => LEAST_PATIENCE,
            };
        }
        self.age_edges += stretch.edges;
        let rest = if self.survey_edges < LONGEST_SURVEY_EDGES { EARLY_REST } else { SETTLED_REST };
        if self.is_surveying && self.age_edges >= self.survey_edges {
            (self.is_surveying, self.is_steady) = (false, false);
            Some(Chore::EndSurvey(self.age_edges))
        } else if !self.is_surveying && self.age_edges >= rest * self.survey_edges {
            (self.is_surveying, self.age_edges) = (true, 0);
            self.survey_edges = (4 * self.survey_edges).min(LONGEST_SURVEY_EDGES);
            Some(Chore::BeginSurvey)
        } else {
            None
        }
    }
}
