mod picks;
mod pointer;
mod rating;
mod saving;
mod sitting;
mod training;
mod turns;
mod workers;
