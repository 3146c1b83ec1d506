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
    /// Millimetres, as in drawings of buildings and plant.
    Millimetres,
    /// Centimetres.
    Centimetres,
    /// Kilometres.
    Kilometres,
    /// Inches of 25.4 mm.
    Inches,
    /// Yards of three international feet.
    Yards,
}

impl Units {
    /// The length of one unit.
    pub fn in_metres(self) -> f64 {
        match self {
            Self::Metres => 1.0,
            Self::Feet => 0.3048,
            Self::SurveyFeet => 1200.0 / 3937.0,
            Self::Millimetres => 0.001,
            Self::Centimetres => 0.01,
            Self::Kilometres => 1000.0,
            Self::Inches => 0.0254,
            Self::Yards => 0.9144,
        }
    }

    /// Its name in the plural, such as `feet`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Metres => "metres",
            Self::Feet => "feet",
            Self::SurveyFeet => "US survey feet",
            Self::Millimetres => "millimetres",
            Self::Centimetres => "centimetres",
            Self::Kilometres => "kilometres",
            Self::Inches => "inches",
            Self::Yards => "yards",
        }
    }

    /// The unit with this name, in lower case and without spaces or punctuation.
    pub(crate) fn called(word: &str) -> Option<Self> {
        let word = word.replace("meter", "metre").replace("foot", "ft").replace("feet", "ft");
        Some(match &*word {
            "m" | "metre" | "metres" => Self::Metres,
            "ft" | "internationalft" => Self::Feet,
            "usft" | "ftus" | "ussurveyft" | "surveyft" => Self::SurveyFeet,
            "mm" | "millimetre" | "millimetres" => Self::Millimetres,
            "cm" | "centimetre" | "centimetres" => Self::Centimetres,
            "km" | "kilometre" | "kilometres" => Self::Kilometres,
            "inch" | "inches" => Self::Inches,
            "yd" | "yard" | "yards" => Self::Yards,
            _ => return None,
        })
    }

    /// Whether a file that names one could mean the other, since few say which foot they use.
    pub(crate) fn agrees_with(self, other: Self) -> bool {
        self == other || [self, other].iter().all(|unit| matches!(unit, Self::Feet | Self::SurveyFeet))
    }
}
