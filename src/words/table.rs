//! Tables in plain text.

use unicode_width::UnicodeWidthStr;

/// Pads `rows` into columns. Those from `first_figure` on are aligned to the right.
pub fn aligned(rows: &[Vec<String>], first_figure: usize) -> Vec<String> {
    let widest = |column| {
        rows.iter().filter_map(|row| row.get(column)).map(|cell: &String| cell.width()).max()
    };
    let widths: Vec<usize> = (0..).map_while(widest).collect();
    let line = |row: &Vec<String>| {
        let padded = |(column, cell): (usize, &String)| {
            let gap = " ".repeat(widths[column] - cell.width());
            if column < first_figure { format!("{cell}{gap}") } else { format!("{gap}{cell}") }
        };
        row.iter().enumerate().map(padded).collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}
