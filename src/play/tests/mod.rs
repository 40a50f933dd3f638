mod picks;
mod saving;
mod sitting;
mod turns;
mod workers;
