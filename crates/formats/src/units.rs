//! Units of length in files.

/// The unit in which a file gives lengths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Units {
    /// Metres, as in Adit.
    #[default]
    Metres,
    /// International feet of 0.3048 m.
    Feet,
    /// US survey feet of 1200/3937 m. At state plane coordinates they differ from [`Feet`](Self::Feet) by metres.
    SurveyFeet,
}

impl Units {
    /// The length of one unit.
    pub fn in_metres(self) -> f64 {
        match self {
            Self::Metres => 1.0,
            Self::Feet => 0.3048,
            Self::SurveyFeet => 1200.0 / 3937.0,
        }
    }
}
