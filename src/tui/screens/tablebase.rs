//! The screen that offers to build the six-piece tablebase, and shows the build's progress.

use crate::play::cores;
use crate::play::tablebase::{BuildStatus, TablebaseStatus};
use crate::play::workers::Job;
use crate::store::files::cause_first;
use crate::tui::area::{below, left, row};
use crate::tui::canvas::{Canvas, Ink, wrap};
use crate::tui::context::Context;
use crate::tui::keymap::{Action, Command, Input, commands};
use crate::tui::layout::{Page, gap_if};
use crate::tui::screen::{Flow, Screen};
use crate::tui::widgets;
use crate::words::tablebase as words;

const WIDEST: u16 = 76;
const ROWS_FOR_GAPS: u16 = 12;

/// The threads to build on. Unit tests get one, so that the estimate reads the same on any machine.
fn threads() -> usize {
    if cfg!(test) { 1 } else { cores() }
}

enum BuildReport {
    Progress(BuildStatus),
    Failed(String),
    /// The build has finished, failed or been stopped, and left the folder like this.
    Ended(TablebaseStatus),
}

struct Build {
    job: Job<BuildReport>,
    status: BuildStatus,
}

pub struct TablebaseScreen {
    status: TablebaseStatus,
    build: Option<Build>,
}

impl TablebaseScreen {
    pub fn new(status: TablebaseStatus) -> TablebaseScreen {
        TablebaseScreen { status, build: None }
    }

    fn can_build(&self) -> bool {
        self.build.is_none() && !self.status.is_complete()
    }

    fn start(&mut self, cx: &Context) {
        let status = self.status.clone();
        let eval_data = cx.services.engine.eval_data.clone();
        let job = cx.services.workers.stream(move |stop, report| {
            let built =
                status.build(threads(), stop, &mut |status| report(BuildReport::Progress(status)));
            eval_data.tablebase().look_again();
            if let Err(error) = built {
                report(BuildReport::Failed(cause_first(&error)));
            }
            report(BuildReport::Ended(status.again()));
        });
        self.build = Some(Build { job, status: self.status.outlook(threads()) });
    }

    /// What matters most comes first, since a small window has no room for the rest.
    fn paragraphs(&self) -> Vec<(String, Ink)> {
        let purpose = (words::PURPOSE.to_owned(), Ink::Muted);
        if let Some(build) = &self.build {
            let building = format!("Building: {}.", words::progress(build.status));
            return vec![(building, Ink::Strong), purpose];
        }
        let mut standing = words::standing(&self.status);
        let mut paragraphs = vec![(standing.remove(0), Ink::Strong)];
        if self.can_build() {
            paragraphs.push((words::cost(&self.status, threads()), Ink::Text));
        }
        if !standing.is_empty() {
            paragraphs.push((standing.join(" "), Ink::Bad));
        }
        paragraphs.push(purpose);
        paragraphs
    }
}

impl Screen for TablebaseScreen {
    fn commands(&self) -> Vec<Command> {
        let is_building = self.build.is_some();
        commands![
            Select "build" if self.can_build(),
            Cancel "stop" if is_building,
            Cancel "back" if !is_building,
        ]
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Flow {
        match (input, &self.build) {
            (Input::Action(Action::Select), _) if self.can_build() => self.start(cx),
            (Input::Action(Action::Cancel), Some(build)) => {
                build.job.request_stop();
                cx.tell(words::STOPPED);
            }
            _ => return Flow::Unhandled,
        }
        Flow::Stay
    }

    fn update(&mut self, cx: &mut Context) {
        let Some(build) = &mut self.build else { return };
        for report in cx.reports(&mut build.job) {
            match report {
                BuildReport::Progress(status) => build.status = status,
                BuildReport::Failed(problem) => cx.warn(problem),
                BuildReport::Ended(status) => self.status = status,
            }
        }
        self.build.take_if(|build| !build.job.is_running());
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let page = Page::new(canvas.area(), WIDEST);
        let folder = self.status.folder.path.display().to_string();
        widgets::title(canvas, page.title, "Endgame tables", &folder);
        canvas.focus(page.body.as_position());
        let mut area = page.body;
        let mut advice = "";
        if let Some(build) = &self.build {
            let track = row(area, 0);
            canvas.fill(track, canvas.look.theme.panel);
            let done = left(track, (build.status.share * f64::from(track.width)) as u16);
            canvas.fill(done, canvas.look.theme.accent);
            area = below(area, 2);
            advice = "You can stop at any time, and go on another day.";
        }
        let gap = gap_if(area.height >= ROWS_FOR_GAPS);
        for (text, ink) in self.paragraphs() {
            canvas.paragraph(area, &text, ink);
            area = below(area, wrap(&text, area.width).len() as u16 + gap);
        }
        widgets::message(canvas, page.message, cx, &Ink::Muted.says(advice));
    }
}
