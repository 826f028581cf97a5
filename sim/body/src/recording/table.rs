//! Tables as programs and spreadsheets save them: any separator, decimal mark and title.

use super::columns::{Column, Quantity};
use dino_files::InputError;

/// A space stands for any run of blanks.
const SEPARATORS: [u8; 5] = *b"\t;,| ";
/// Lines under the header that start like this hold no sample.
const REMARKS: [&str; 4] = ["#", "StartTime", "Total", "TOTAL"];
const SPREADSHEET_ERRORS: [&str; 6] = ["#DIV/0!", "#N/A", "#NAME?", "#NUM!", "#REF!", "#VALUE!"];
const MOST_TITLE_LINES: usize = 100;
const MOST_HEADER_BYTES: usize = 8192;

/// One line of a table.
pub(super) struct Row {
    pub line: usize,
    cells: csv::StringRecord,
}

impl Row {
    /// The text in a column; empty if the row stops short of it.
    pub fn cell(&self, column: Column) -> &str {
        self.cells.get(column.index).unwrap_or_default()
    }

    /// The cells that hold words, such as a subject and an activity.
    pub fn label(&self) -> String {
        let is_word = |cell: &&str| cell.starts_with(char::is_alphabetic);
        self.cells.iter().filter(is_word).collect::<Vec<_>>().join(" ")
    }

    pub fn fault(&self, message: impl Into<String>) -> InputError {
        InputError::new(message).at_line(self.line)
    }
}

/// The recognised columns of a table, and the rows under its header.
pub(super) struct Table {
    header: Row,
    columns: Vec<Column>,
    rows: Vec<Row>,
    /// Whether the measurements use a decimal comma; `None` if all are whole numbers.
    decimal_comma: Option<bool>,
}

impl Table {
    /// Finds the header, which is the first line to name three known columns, and splits the rest.
    pub fn parse(text: &str) -> Result<Self, InputError> {
        let lines = || (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
        let (separator, header, mut columns) = lines()
            .take(MOST_TITLE_LINES)
            .filter(|(_, line)| line.len() <= MOST_HEADER_BYTES)
            .find_map(|(number, line)| as_header(number, line))
            .ok_or_else(|| {
                InputError::new(
                    "no line names the columns; start with a header such as t_s,ax_g,ay_g,az_g \
                     (or t_s,a_kg,b_kg,c_kg,d_kg,e_kg for the mat)",
                )
            })?;
        let mut splitter = Splitter::new(separator);
        let mut rows = Vec::new();
        for (line, text) in lines().skip_while(|&(line, _)| line <= header.line) {
            let row = Row { line, cells: splitter.split(text) };
            let repeats_header = columns.iter().all(|&c| row.cell(c) == header.cell(c));
            let is_remark = REMARKS.iter().any(|start| text.starts_with(start))
                && !SPREADSHEET_ERRORS.iter().any(|start| text.starts_with(start));
            if repeats_header || is_remark || row.cells.iter().all(str::is_empty) {
                continue;
            }
            if rows.is_empty() && columns.iter().any(|c| c.in_unit(row.cell(*c)).is_some()) {
                columns.iter_mut().for_each(|c| *c = c.in_unit(row.cell(*c)).unwrap_or(*c));
                continue;
            }
            if text.matches('"').count() % 2 == 1 {
                return Err(row.fault("a quote is not closed on this line; keep each row on one"));
            }
            if row.cells.iter().skip(header.cells.len()).any(|cell| !cell.is_empty()) {
                return Err(row.fault(format!(
                    "this row has {} cells and the header has {}; with decimal commas, separate \
                     the cells by semicolons or tabs",
                    row.cells.len(),
                    header.cells.len()
                )));
            }
            rows.push(row);
        }
        let decimal_comma = decimal_comma(&columns, &rows);
        Ok(Self { header, columns, rows, decimal_comma })
    }

    pub fn is_of_a_mat(&self) -> bool {
        let is_load = |column: &&Column| matches!(column.quantity, Quantity::Load(_));
        self.columns.iter().filter(is_load).count() >= 3
    }

    /// The column of a quantity. Of several, the first with a unit in its name wins.
    pub fn column(&self, quantity: Quantity) -> Option<Column> {
        let all = self.columns.iter().copied().filter(|column| column.quantity == quantity);
        all.min_by_key(|column| column.scale.is_none())
    }

    /// As [`Self::column`], or an error that asks for a column called `example`.
    pub fn required(&self, quantity: Quantity, example: &str) -> Result<Column, InputError> {
        self.column(quantity).ok_or_else(|| self.lacks(example))
    }

    pub fn lacks(&self, example: &str) -> InputError {
        self.header.fault(format!("the header has no column like {example}; add or rename one"))
    }

    pub fn name(&self, column: Column) -> &str {
        self.header.cell(column)
    }

    /// The rows with something in each of `needed`. Exports leave out channels and end mid-row.
    pub fn rows_with(
        &self,
        needed: &[Column],
        notes: &mut Vec<String>,
    ) -> Result<Vec<&Row>, InputError> {
        let is_whole = |row: &&Row| needed.iter().all(|&column| !row.cell(column).is_empty());
        let rows: Vec<&Row> = self.rows.iter().filter(is_whole).collect();
        if rows.is_empty() {
            return Err(self.header.fault("no complete row follows this header; add the samples"));
        }
        if let Some(first) = self.rows.iter().find(|row| !is_whole(row)) {
            let count = self.rows.len() - rows.len();
            notes.push(format!("rows left out for empty cells: {count}, from line {}", first.line));
        }
        Ok(rows)
    }

    /// The finite number in a cell, as written: its unit is not applied.
    pub fn number(&self, row: &Row, column: Column) -> Result<f64, InputError> {
        let cell = row.cell(column);
        parse_number(cell, self.decimal_comma).ok_or_else(|| {
            let (cell, name): (String, _) = (cell.chars().take(40).collect(), self.name(column));
            row.fault(format!("{cell:?} under {name} is not a number; correct or delete this row"))
        })
    }
}

/// Reads a line as a header, with the separator that makes the most sense of it.
fn as_header(line: usize, text: &str) -> Option<(u8, Row, Vec<Column>)> {
    let split_by = |separator| {
        let cells = Splitter::new(separator).split(text.trim_start_matches(['#', '%', ' ']));
        let columns: Vec<Column> = cells
            .iter()
            .enumerate()
            .filter_map(|(index, name)| Column::named(index, name))
            .collect();
        // A title such as "x y z data" names axes too, but no time beside them.
        let is_timed =
            columns.iter().any(|c| matches!(c.quantity, Quantity::Time | Quantity::ChipTime));
        let is_header = columns.len() >= 3 && (is_timed || separator != b' ');
        is_header.then_some((separator, Row { line, cells }, columns))
    };
    SEPARATORS.into_iter().find_map(split_by)
}

/// Splits single lines, so that a stray quote cannot swallow the rows after it.
struct Splitter {
    separator: u8,
    quoted: csv::ReaderBuilder,
}

impl Splitter {
    fn new(separator: u8) -> Self {
        let mut quoted = csv::ReaderBuilder::new();
        quoted.delimiter(separator).has_headers(false).buffer_capacity(512);
        Self { separator, quoted }
    }

    fn split(&mut self, line: &str) -> csv::StringRecord {
        if self.separator == b' ' {
            return line.split_whitespace().collect();
        }
        if !line.contains('"') {
            return line.split(char::from(self.separator)).map(str::trim).collect();
        }
        let record = self.quoted.from_reader(line.as_bytes()).into_records().next();
        let cells = record.and_then(Result::ok).unwrap_or_default();
        cells.iter().map(|cell| cell.trim().trim_matches('"')).collect()
    }
}

/// The decimal mark that the measurements use. They are too small to have their thousands marked.
fn decimal_comma(columns: &[Column], rows: &[Row]) -> Option<bool> {
    let is_measured =
        |column: &&Column| matches!(column.quantity, Quantity::Acceleration(_) | Quantity::Load(_));
    let cells =
        rows.iter().flat_map(|row| columns.iter().filter(is_measured).map(|&c| row.cell(c)));
    cells
        .filter(|cell| !is_grouped(cell, '.') && !is_grouped(cell, ','))
        .find_map(|cell| cell.rfind(['.', ',']).map(|mark| cell[mark..].starts_with(',')))
}

/// Whether `cell` could be a whole number with `mark` between its thousands.
fn is_grouped(cell: &str, mark: char) -> bool {
    let mut groups = cell.trim_start_matches(['-', '+']).split(mark);
    let first = groups.next().unwrap_or_default();
    let digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let first_fits = (1..=3).contains(&first.len()) && digits(first) && !first.starts_with('0');
    first_fits && cell.contains(mark) && groups.all(|group| group.len() == 3 && digits(group))
}

fn parse_number(cell: &str, decimal_comma: Option<bool>) -> Option<f64> {
    let finite = |text: &str| text.parse().ok().filter(|number: &f64| number.is_finite());
    if decimal_comma != Some(true)
        && let Some(number) = finite(cell)
    {
        return Some(number);
    }
    let cell = cell.replace('\u{2212}', "-").replace(['\u{a0}', '\u{202f}', '\''], "");
    let group_mark = if decimal_comma == Some(true) { '.' } else { ',' };
    let whole_part = cell.split(if group_mark == '.' { ',' } else { '.' }).next()?;
    let is_grouped = decimal_comma.is_some() && is_grouped(whole_part, group_mark);
    let cell = if is_grouped { cell.replace(group_mark, "") } else { cell };
    finite(&cell.replace(',', "."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mark_is_decimal_or_groups_thousands_as_the_rest_of_the_file_says() {
        assert_eq!(parse_number("1,250", Some(true)), Some(1.25));
        assert_eq!(parse_number("1,250", Some(false)), Some(1250.0));
        assert_eq!(parse_number("1.250,5", Some(true)), Some(1250.5));
        assert_eq!(parse_number("\u{2212}0,98", None), Some(-0.98));
        for bad in ["NaN", "inf", "1e999", "1,2,3", "n/a"] {
            assert_eq!(parse_number(bad, Some(false)), None, "{bad}");
        }
    }
}
