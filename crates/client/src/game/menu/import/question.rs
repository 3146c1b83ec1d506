//! Shows why a file was refused, with a button for each answer that settles it.

use adit_formats::survey::Meaning;
use adit_formats::{Answer, Error};
use egui::{Button, RichText, Ui};

use crate::exchange::Listed;
use crate::ui::theme;

/// Returns the answer that was clicked.
pub(super) fn show(ui: &mut Ui, error: &anyhow::Error) -> Option<Answer> {
    let answers = match error.downcast_ref() {
        Some(Error::Ambiguous { answers, .. }) => &answers[..],
        Some(Error::ChooseLayer { .. }) => {
            ui.label("Choose the layers that hold centrelines.");
            return None;
        }
        _ => &[],
    };
    let color = if answers.is_empty() { theme::DANGER } else { theme::TEXT };
    ui.label(RichText::new(sentence(error.root_cause())).small().color(color));
    choose(ui, answers.iter().filter_map(|answer| Some((answer.clone(), label(answer)?))))
}

/// Returns the choice that was clicked.
pub(super) fn choose<T>(ui: &mut Ui, choices: impl Iterator<Item = (T, String)>) -> Option<T> {
    let mut clicked = None;
    ui.horizontal_wrapped(|ui| {
        for (choice, label) in choices {
            let button = Button::new(RichText::new(label).small()).wrap_mode(egui::TextWrapMode::Extend);
            if ui.add(button).clicked() {
                clicked = Some(choice);
            }
        }
    });
    clicked
}

pub(super) fn warnings(ui: &mut Ui, warnings: &[String]) {
    for warning in warnings {
        ui.label(RichText::new(sentence(warning)).small().color(theme::ACCENT));
    }
}

/// A message with a capital letter and a full stop.
pub(super) fn sentence(message: impl ToString) -> String {
    let message = message.to_string();
    let mut letters = message.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

fn label(answer: &Answer) -> Option<String> {
    let short = |text: &str| format!("\"{}\"", text.chars().take(14).collect::<String>());
    Some(match answer {
        Answer::Units(units) | Answer::HeightUnits(units) => units.label().into(),
        Answer::Layer(layer) => format!("Read the layer {}", short(layer)),
        Answer::Encoding => "Choose an encoding".into(),
        Answer::Column(choice) if choice.meaning == Meaning::IGNORE => {
            format!("Ignore {}", short(&choice.heading))
        }
        Answer::Column(choice) => format!("Read {} as {}", short(&choice.heading), choice.meaning),
        Answer::SomeColumn(meaning) => format!("Choose the column for {meaning}"),
        Answer::Rows(rows) => rows.label().into(),
        Answer::Decimal(mark) => mark.label().into(),
        Answer::LargeSizes(choice) => choice.label().into(),
        Answer::Loose(choice) => choice.label().into(),
        Answer::Loops(choice) => choice.label().into(),
        Answer::Outliers(choice) => choice.label().into(),
        Answer::Band(band) => format!("Band {band}"),
        Answer::Declination => "Give the declination".into(),
        Answer::GridUnits(units) => units.label().into(),
        Answer::HeightScale([factor, offset]) => format!("Times {factor}, plus {offset}"),
        Answer::HeightRange => "Give the heights".into(),
        Answer::Colors(colors) => colors.label().into(),
        _ => return None,
    })
}
