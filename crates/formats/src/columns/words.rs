//! The words of a heading.

/// Phrases, and the one word that stands for each.
const PHRASES: [(&str, &str); 16] = [
    ("u s", "us"),
    ("us survey feet|us survey foot|us survey ft|us feet|us foot|us ft|ft us|survey feet", "usft"),
    ("1 in n|1 in x|1 in|one in|1 n|1 x", "onein"),
    ("mm m|m km|per mille|per mil", "permille"),
    ("per cent", "%"),
    ("ddd mmss|dd mmss|d mmss|ddd mm ss|dd mm ss|d m s|d ms|deg min sec|degrees minutes seconds", "dms"),
    ("0 360|decimal degrees", "deg"),
    ("a s l|above sea level|above mean sea level", "asl"),
    ("positive ve", "positive"),
    ("negative ve", "negative"),
    (
        "positive up negative down|up positive down negative|negative down positive up|down negative up positive",
        "up",
    ),
    (
        "positive down negative up|down positive up negative|negative up positive down|up negative down positive",
        "down",
    ),
    ("negative down|down negative", "up"),
    ("negative up|up negative", "down"),
    ("kg m3|ns2 m4|n s2 m4", "kgm3"),
    ("ns2 m8|n s2 m8|kg m7", "gaul"),
];

/// The words of a heading or a remark in lower case, with symbols spelled out and phrases made one word.
pub(crate) fn words(text: &str) -> Vec<String> {
    let text = text.to_lowercase();
    // As in "dip (- down)". Elsewhere a sign is only punctuation.
    let has_signs = text.split(|c: char| !c.is_alphabetic()).any(|word| is_among(word, "up down"));
    let mut spelled = String::from(" ");
    for letter in text.chars() {
        match letter {
            '+' if has_signs => spelled += " positive ",
            '-' | '\u{2212}' if has_signs && !spelled.ends_with(char::is_alphanumeric) => {
                spelled += " negative "
            }
            '°' | 'º' => spelled += " deg ",
            '%' => spelled += " % ",
            '‰' => spelled += " permille ",
            '²' => spelled.push('2'),
            '³' => spelled.push('3'),
            '⁴' => spelled.push('4'),
            '⁸' => spelled.push('8'),
            '^' => {}
            _ => spelled.push(if letter.is_alphanumeric() { letter } else { ' ' }),
        }
    }
    let mut text = format!(" {} ", spelled.split_whitespace().collect::<Vec<_>>().join(" "));
    for (phrases, word) in PHRASES {
        for phrase in phrases.split('|') {
            if text.contains(phrase) {
                text = text.replace(&format!(" {phrase} "), &format!(" {word} "));
            }
        }
    }
    text.split_whitespace().map(str::to_owned).collect()
}

/// Whether `word` is in a list with spaces between its words.
pub(crate) fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}
