mod picks;
mod pointer;
mod saving;
mod sitting;
mod turns;
mod workers;
