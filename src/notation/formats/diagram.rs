//! Diagrams: eight rows of cells, with any labels, frame and notes around them.

use super::syntax::{Context, Syntax, content};
use crate::board::Square;
use crate::game::{Color, Game, Position};
use crate::notation::board_line::{self, Cell, symbol};
use crate::notation::lines::{TextLine, TextLines};
use crate::notation::{ParseError, token};

pub(super) const SYNTAX: Syntax = Syntax {
    name: "diagram",
    begins: |line| DiagramRow::parse(&content(line)).is_some() || is_reversed_heading(line),
    read: |mut line, lines, context| {
        let is_mirrored = is_reversed_heading(line.text());
        if is_mirrored {
            skip_borders(lines);
            line = lines.next_if(is_row)?;
        }
        let first = DiagramRow::parse(&content(line.text()))?;
        let position = read((first, line.number), is_mirrored, context, lines)?;
        Some(position.map(|position| Game::new(position).into()))
    },
};

/// How far below the board the side to move may be named, past labels and disc counts.
const MAX_LINES_BELOW: usize = 4;

/// One row of a diagram, which may have too few cells or too many.
struct DiagramRow {
    label: Option<u8>,
    symbols: Vec<char>,
    /// The side to move, if a note beside the row names it.
    side: Option<Color>,
}

fn cell(symbol: char) -> Option<Cell> {
    match symbol {
        'B' | '●' | '⚫' => Some(Some(Color::Black)),
        'W' | '○' | '⚪' => Some(Some(Color::White)),
        '·' | '+' => Some(None),
        _ => board_line::cell(symbol),
    }
}

impl DiagramRow {
    fn parse(line: &str) -> Option<Self> {
        let is_gap = |c: char| c.is_whitespace() || "|│,;\"".contains(c);
        let line = token::half_width(line);
        let line = line.trim_start_matches(is_gap);
        let label = line.bytes().next().filter(|digit| (b'1'..=b'8').contains(digit));
        let mut words =
            line[usize::from(label.is_some())..].split(is_gap).filter(|word| !word.is_empty());
        let is_cells = |word: &str| word.chars().all(|symbol| cell(symbol).is_some());
        let mut symbols = Vec::new();
        let mut width = 0;
        while symbols.len() < 8 {
            let Some(word) = words.next() else { break };
            // The label on the right may touch the cells.
            let word = word.trim_end_matches(|c| label.map(char::from) == Some(c));
            // After a run of cells, a lone one is the side to move.
            if !is_cells(word) || width > 4 {
                break;
            }
            symbols.extend(word.chars());
            width = word.chars().count();
        }
        let note = words.collect::<Vec<_>>().join(" ");
        if width == 1 && note.split(' ').all(is_cells) {
            symbols.extend(note.chars().filter(|&c| c != ' '));
        }
        let is_ruler = symbols.iter().all(|&symbol| symbol == symbols[0]) && label.is_none();
        let is_row = symbols.len() == 8 || (6..=10).contains(&symbols.len()) && !is_ruler;
        is_row.then(|| Self {
            label: label.map(|digit| digit - b'1'),
            symbols,
            side: side_to_move(&note),
        })
    }

    /// Whether the row could as well be a line drawn under a title.
    fn is_ruler(&self) -> bool {
        self.label.is_none() && self.symbols.iter().all(|&symbol| symbol == self.symbols[0])
    }
}

/// The side that a line gives the move to, as in `White to move`, `Turn: X` or `O`.
pub(in crate::notation) fn side_to_move(line: &str) -> Option<Color> {
    let line = token::half_width(line).to_lowercase().replace("'s", "").replace("’s", "");
    let is_gap = |c: char| c.is_whitespace() || ":=,.;!()\"".contains(c);
    let words: Vec<&str> = line.split(is_gap).filter(|word| !word.is_empty()).collect();
    let side = |word: &str| word.parse().ok().or_else(|| cell(word.parse().ok()?)?);
    if let [word] = words[..] {
        return side(word);
    }
    let tails = || (0..words.len()).map(|start| &words[start..]);
    // `Black plays c3, White to move` names both sides, so the surest words are looked for first.
    let surest = tails().find_map(|tail| match tail {
        [word, "to", "move" | "play", ..] => side(word),
        _ => None,
    });
    let before = tails().find_map(|tail| match tail {
        [word, "turn", ..] | [word, "moves"] => side(word),
        _ => None,
    });
    let after = tails().find_map(|tail| match tail {
        ["to", "move" | "play", word, ..] | ["turn" | "side" | "next", word, ..] => side(word),
        _ => None,
    });
    let playing = tails().find_map(|tail| match tail {
        [word, "plays", ..] if words[0] != "after" => side(word),
        _ => None,
    });
    surest.or(before).or(after).or(playing)
}

fn is_row(line: &TextLine) -> bool {
    DiagramRow::parse(line.text()).is_some()
}

fn first_letters(line: &str) -> String {
    token::half_width(line).chars().filter(|c| c.is_alphanumeric()).take(8).collect()
}

/// Whether a line is the column letters of a board as White sees it.
fn is_reversed_heading(line: &str) -> bool {
    line.contains(['h', 'H', 'ｈ', 'Ｈ']) && first_letters(line).eq_ignore_ascii_case("hgfedcba")
}

fn skip_borders(lines: &mut TextLines) {
    while lines.next_if(|line| is_border(line.text())).is_some() {}
}

/// Whether a line is the column letters, or part of a frame.
pub(super) fn is_border(line: &str) -> bool {
    let is_frame = line.chars().all(|c| " \t+-=_|".contains(c) || ('─'..='╿').contains(&c));
    first_letters(line).eq_ignore_ascii_case("abcdefgh")
        || is_frame && DiagramRow::parse(line).is_none()
}

/// Whether the next line begins a diagram.
pub(super) fn is_next(lines: &mut TextLines) -> bool {
    let mut is_next = false;
    lines.next_if(|line| {
        let is_heading = is_border(line.text()) && line.text().contains(char::is_alphabetic);
        is_next = is_heading || is_reversed_heading(line.text()) || is_row(line);
        false
    });
    is_next
}

/// Reads the diagram that a row and its line's number begin, or gives `None` if that was only a ruler.
fn read(
    (first, mut last_line): (DiagramRow, usize),
    is_mirrored: bool,
    context: &Context,
    lines: &mut TextLines,
) -> Option<Result<Position, ParseError>> {
    let (mut rows, mut spacing) = (vec![first], 1);
    while rows.len() < 8 {
        skip_borders(lines);
        let next = lines.next_with(|line| Some((DiagramRow::parse(line.text())?, line.number)));
        let Some((row, number)) = next else { break };
        (spacing, last_line) = (number - last_line, number);
        if row.label.is_some() && rows.iter().all(DiagramRow::is_ruler) {
            rows.clear();
        }
        rows.push(row);
    }
    if rows.len() < 8 && rows.iter().all(DiagramRow::is_ruler) {
        return None;
    }
    // Take an unlabelled ninth row too, so that the diagram is refused: it is unclear which eight
    // rows are meant.
    let ninth = lines.number() + 1;
    let extra = lines.next_with(|line| {
        DiagramRow::parse(line.text()).filter(|row| line.number == ninth && row.label.is_none())
    });
    rows.extend(extra.filter(|_| rows[0].label.is_none()));
    let footer = reversed_footer(lines, last_line);
    let (is_mirrored, last_line) = (is_mirrored || footer.is_some(), footer.unwrap_or(last_line));
    let side = match rows.iter().find_map(|row| row.side) {
        None => {
            let end = next_caption(lines, context, last_line, spacing).unwrap_or(usize::MAX);
            match context.side {
                None => side_below(lines, context, end),
                Some(above) if closing_side(lines, end) == Some(!above) => {
                    return Some(Err(ParseError::new(
                        "the text above and the text below give the move to different sides",
                    )));
                }
                above => above,
            }
        }
        beside => beside,
    };
    Some(assemble(&rows, is_mirrored, side))
}

/// Takes the letters from h to a below a board, unless they head the next one, and gives their
/// line's number.
fn reversed_footer(lines: &mut TextLines, last_row: usize) -> Option<usize> {
    let frame = |lines: &mut TextLines| {
        Vec::from_iter(std::iter::from_fn(|| lines.next_if(|line| is_border(line.text()))))
    };
    let above = frame(lines);
    let Some(letters) = lines.next_if(|line| is_reversed_heading(line.text())) else {
        lines.put_back_all(above);
        return None;
    };
    let gap_above = letters.number - above.last().map_or(last_row, |line| line.number);
    let mut below = frame(lines);
    below.extend(lines.next_if(is_row));
    let is_heading =
        below.last().is_some_and(is_row) && below[0].number - letters.number <= gap_above;
    lines.put_back_all(below);
    if is_heading {
        lines.put_back(letters);
        return None;
    }
    Some(letters.number)
}

/// The number of the line on which the text above the next diagram begins. A gap sets it apart that
/// is wider than the `spacing` of this one's rows.
fn next_caption(
    lines: &mut TextLines,
    context: &Context,
    mut last_line: usize,
    spacing: usize,
) -> Option<usize> {
    let (mut seen, mut start) = (Vec::new(), None);
    let found = loop {
        let Some(line) = lines.next_if(|_| seen.len() < 2 * MAX_LINES_BELOW) else { break None };
        if line.number > last_line + spacing {
            start = Some(line.number);
        }
        last_line = line.number;
        let is_board = is_reversed_heading(line.text()) || is_row(&line) && is_next(lines);
        let goes_on = match side_to_move(line.text()) {
            Some(_) => start.is_some(),
            None => is_note(line.text(), context),
        };
        seen.push(line);
        if is_board || !goes_on {
            break start.filter(|_| is_board);
        }
    };
    lines.put_back_all(seen);
    found
}

fn is_note(line: &str, context: &Context) -> bool {
    is_border(line) || (context.is_prose)(line)
}

/// The side that the next line, before line `end`, gives the move to, unless it heads another diagram.
fn closing_side(lines: &mut TextLines, end: usize) -> Option<Color> {
    skip_borders(lines);
    let line = lines.next_if(|line| line.number < end && side_to_move(line.text()).is_some())?;
    let side = side_to_move(line.text());
    let is_board = |next: &TextLine| {
        is_border(next.text()) || is_reversed_heading(next.text()) || is_row(next)
    };
    let Some(next) = lines.next_if(is_board) else { return side };
    lines.put_back(next);
    lines.put_back(line);
    None
}

fn side_below(lines: &mut TextLines, context: &Context, end: usize) -> Option<Color> {
    let mut next = || {
        lines.next_with(|line| match side_to_move(line.text()) {
            _ if line.number >= end => None,
            None => is_note(line.text(), context).then_some(None),
            side => Some(side),
        })
    };
    (0..MAX_LINES_BELOW).map_while(|_| next()).flatten().next()
}

fn assemble(
    rows: &[DiagramRow],
    is_mirrored: bool,
    side: Option<Color>,
) -> Result<Position, ParseError> {
    if let [DiagramRow { label: None, symbols, .. }] = rows {
        return Err(ParseError::new(format!("the board has {} cells, not 64", symbols.len())));
    } else if let Some((row, number)) = rows.iter().zip(1..).find(|(row, _)| row.symbols.len() != 8)
    {
        let cells = row.symbols.len();
        return Err(ParseError::new(format!(
            "row {number} of the diagram has {cells} cells, not 8"
        )));
    } else if rows.len() != 8 {
        return Err(ParseError::new(format!("the diagram has {} rows, not 8", rows.len())));
    }
    let has =
        |symbols: [char; 2]| rows.iter().any(|row| row.symbols.iter().any(|s| symbols.contains(s)));
    if has(['X', 'x']) && has(['*'; 2]) {
        return Err(ParseError::new("the diagram has both X and *, and either could be Black"));
    }
    let labels = || rows.iter().map(|row| row.label);
    let is_upside_down = labels().eq((0..8).rev().map(Some));
    if !is_upside_down
        && labels().zip(0..).any(|(label, row)| label.is_some_and(|label| label != row))
    {
        return Err(ParseError::new("the rows of the diagram are not numbered in order"));
    }
    let board = Position::from_cells(
        |square| {
            let row = if is_upside_down { 7 - square.row() } else { square.row() };
            let column = if is_mirrored { 7 - square.column() } else { square.column() };
            cell(rows[usize::from(row)].symbols[usize::from(column)]).flatten()
        },
        side.unwrap_or(Color::Black),
    );
    if side.is_none() && !board.is_over() {
        return Err(ParseError::new("no side to move: add \"Black to move\" or \"White to move\""));
    }
    Ok(board)
}

/// A labelled board with dots on the legal squares, the disc counts and the side to move.
/// It has no blank line and no final line break, so a GTP reply can hold it.
pub fn diagram(position: &Position) -> String {
    let legal = position.board().moves();
    let mut text = String::from("  a b c d e f g h");
    for square in Square::all() {
        if square.column() == 0 {
            text += &format!("\n{}", square.row() + 1);
        }
        let mark = if legal.contains(square) { '.' } else { symbol(position.cell(square)) };
        text.extend([' ', mark]);
    }
    let [black, white] = [Color::Black, Color::White].map(|color| position.discs(color));
    let side = position.side_to_move().title();
    let state = match (position.is_over(), position.must_pass()) {
        (true, _) => ", but the game is over",
        (_, true) => ", and must pass",
        _ => "",
    };
    format!("{text}\nBlack (X) {black}, White (O) {white}\n{side} to move{state}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::Reader;

    #[test]
    fn a_diagram_has_dots_and_counts() {
        let drawn = diagram(&Position::START);
        assert!(drawn.contains("\n3 - - - . - - - -\n4 - - . O X - - -\n"), "{drawn}");
        assert!(drawn.ends_with("\nBlack (X) 2, White (O) 2\nBlack to move"), "{drawn}");
    }

    #[test]
    fn diagrams_read_back() {
        let games = ["f5", "f5d6", "d3c3b3b2f5a3a1c1", "d3c3b3d2e1d6d7e3f4"];
        let positions = games.map(|moves| moves.parse::<Game>().unwrap().position());
        let text = positions.map(|position| diagram(&position)).join("\n");
        let read = Reader::new(text.as_bytes()).map(|record| record.unwrap().position());
        assert_eq!(read.collect::<Vec<_>>(), positions);
    }
}
