//! What a search for one threshold comes to.

/// Its values are the indices of candidates during a search, and their codes afterwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer<T> {
    /// This candidate is the threshold.
    Resolved(T),
    /// There is a threshold, and its bracket is as narrow as was asked for.
    Within(Bracket<T>),
    /// The games ran out. If the bracket takes in the first or last candidate, there may be no
    /// threshold at all.
    Bracketed(Bracket<T>),
    Never,
    Always,
    NotMonotone,
}

/// The threshold is from `low` to `high`, and most likely `best`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bracket<T> {
    pub best: T,
    pub low: T,
    pub high: T,
}

impl<T: Copy> Bracket<T> {
    /// The cells `threshold`, `low` and `high` of `thresholds.csv`.
    pub fn cells(self) -> [T; 3] {
        [self.best, self.low, self.high]
    }
}

impl<T: Copy> Answer<T> {
    /// One answer of each status, made from this bracket.
    pub fn of_each_status(bracket: Bracket<T>) -> [Self; 6] {
        [
            Self::Resolved(bracket.best),
            Self::Bracketed(bracket),
            Self::Never,
            Self::Always,
            Self::NotMonotone,
            Self::Within(bracket),
        ]
    }

    /// Its `status` in `thresholds.csv`.
    pub fn status(&self) -> &'static str {
        match self {
            Self::Resolved(_) => "resolved",
            Self::Within(_) => "within",
            Self::Bracketed(_) => "bracketed",
            Self::Never => "never",
            Self::Always => "always",
            Self::NotMonotone => "not_monotone",
        }
    }

    /// Where the threshold is, unless the answer is that there is none.
    pub fn bracket(&self) -> Option<Bracket<T>> {
        match *self {
            Self::Resolved(only) => Some(Bracket { best: only, low: only, high: only }),
            Self::Within(bracket) | Self::Bracketed(bracket) => Some(bracket),
            Self::Never | Self::Always | Self::NotMonotone => None,
        }
    }

    pub(super) fn map<U>(self, convert: impl Fn(T) -> U) -> Answer<U> {
        let converted = |Bracket { best, low, high }| Bracket {
            best: convert(best),
            low: convert(low),
            high: convert(high),
        };
        match self {
            Self::Resolved(threshold) => Answer::Resolved(convert(threshold)),
            Self::Within(bracket) => Answer::Within(converted(bracket)),
            Self::Bracketed(bracket) => Answer::Bracketed(converted(bracket)),
            Self::Never => Answer::Never,
            Self::Always => Answer::Always,
            Self::NotMonotone => Answer::NotMonotone,
        }
    }
}
