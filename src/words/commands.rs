//! The keys, and the list of commands.

pub const ABOUT_KEYS: &str = "The arrows, Enter and Esc can do everything. Esc at a board, or → in a list of games or people, shows all the commands there.";
pub const ABOUT_SETUP: &str =
    "Esc has the rest: whose turn it is, the game, and clearing the board.";
pub const TITLE: &str = "Commands";
pub const HOW_TO_CHOOSE: &str = "Choose with ↑↓ and Enter.";
pub const NARROW: &str = "type to narrow";
pub const NONE_MATCHES: &str = "No command has that word.";

pub fn stray_key(commands_key: &str) -> String {
    format!("That key does nothing here. {commands_key} lists the commands.")
}
