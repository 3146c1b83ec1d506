//! Choices from a short list, with their words on the command line and their labels in the game.

use adit_formats::survey::{DecimalMark, LargeSizes, Loops, LooseParts, Rows};
use adit_formats::{GridUnits, HeightColors, Outliers, Units};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

pub(crate) trait Listed: Copy + PartialEq + Send + Sync + 'static {
    /// Each with its words, of which the first is the usual one, and its label.
    const ALL: &[(Self, &str, &str)];

    fn word(self) -> &'static str {
        let words = Self::ALL.iter().find(|entry| entry.0 == self).map_or("", |entry| entry.1);
        words.split(' ').next().unwrap_or_default()
    }

    fn label(self) -> &'static str {
        Self::ALL.iter().find(|entry| entry.0 == self).map_or("", |entry| entry.2)
    }

    fn parser() -> impl TypedValueParser<Value = Self> {
        let values = Self::ALL.iter().map(|&(choice, words, label)| {
            PossibleValue::new(choice.word()).aliases(words.split(' ').skip(1)).help(label)
        });
        PossibleValuesParser::new(values).try_map(|word| {
            let entry = Self::ALL.iter().find(|entry| entry.1.split(' ').any(|known| known == word));
            entry.map(|entry| entry.0).ok_or("it is not on the list")
        })
    }
}

impl Listed for Units {
    const ALL: &[(Self, &str, &str)] = &[
        (Self::Metres, "m metres meters", "Metres"),
        (Self::Feet, "ft feet", "Feet"),
        (Self::SurveyFeet, "us-ft", "US survey feet"),
        (Self::Millimetres, "mm", "Millimetres"),
        (Self::Centimetres, "cm", "Centimetres"),
        (Self::Inches, "in", "Inches"),
        (Self::Yards, "yd", "Yards"),
        (Self::Kilometres, "km", "Kilometres"),
    ];
}

impl Listed for GridUnits {
    const ALL: &[(Self, &str, &str)] = &[
        (Self::Length(Units::Metres), "m", "Metres"),
        (Self::Length(Units::Feet), "ft", "Feet"),
        (Self::Length(Units::SurveyFeet), "us-ft", "US survey feet"),
        (Self::Degrees, "deg", "Degrees"),
    ];
}

impl Listed for HeightColors {
    const ALL: &[(Self, &str, &str)] = &[
        (Self::TerrainRgb, "terrain-rgb", "Terrain-RGB (Mapbox)"),
        (Self::Terrarium, "terrarium", "Terrarium (Mapzen)"),
        (Self::Brightness, "brightness", "Brighter is higher"),
    ];
}

impl Listed for Rows {
    const ALL: &[(Self, &str, &str)] = &[
        (Self::Join, "join", "Join the rows in their order"),
        (Self::Split, "split", "Split at returning names or gaps"),
    ];
}

impl Listed for DecimalMark {
    const ALL: &[(Self, &str, &str)] =
        &[(Self::Point, "point", "Decimal point: 1,234.5"), (Self::Comma, "comma", "Decimal comma: 1.234,5")];
}

impl Listed for LargeSizes {
    const ALL: &[(Self, &str, &str)] =
        &[(Self::Blank, "blank", "Count them as not measured"), (Self::Keep, "keep", "Keep them")];
}

impl Listed for LooseParts {
    const ALL: &[(Self, &str, &str)] =
        &[(Self::Skip, "skip", "Leave out what is loose"), (Self::Apart, "apart", "Lay parts side by side")];
}

impl Listed for Loops {
    const ALL: &[(Self, &str, &str)] =
        &[(Self::Open, "open", "Leave loops open"), (Self::Adjust, "adjust", "Close all loops")];
}

impl Listed for Outliers {
    const ALL: &[(Self, &str, &str)] =
        &[(Self::Cut, "cut", "Cut them off"), (Self::Void, "void", "Fill them in as voids")];
}
