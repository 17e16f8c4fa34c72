//! The flags that limit work, and the progress bar.

use std::{
    io::{self, IsTerminal},
    ops::ControlFlow,
    time::{Duration, Instant},
};

use clap::Args;
use exactwalk::Limits;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::cli::numbers;

/// Quicker work is over before a bar would help.
const PATIENCE: Duration = Duration::from_millis(500);
const BRIEF: Duration = Duration::from_secs(2);
/// Each call of the library keeps the time limit on a clock of its own. A command's later calls, and
/// a line that it is printing, are stopped this long after the limit.
const GRACE: Duration = Duration::from_millis(400);
const BAR_STEPS: u64 = 1000;

#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitArgs {
    /// Give up after this many seconds, with exit code 3; 0 for no limit
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = numbers::seconds)]
    time_limit: Duration,

    /// Give up past this much working memory, such as 500MB or 8GiB
    #[arg(long, value_name = "SIZE", default_value = "2GiB", value_parser = numbers::bytes)]
    memory_limit: u64,
}

impl LimitArgs {
    /// When all work must stop, for a command that begins now.
    pub fn deadline(&self) -> Option<Instant> {
        Instant::now().checked_add(self.time()?.saturating_add(GRACE))
    }

    /// The limits for work that only adds to an answer, and so must be brief.
    pub fn brief(&self, deadline: Option<Instant>) -> Limits {
        let left = deadline.map_or(BRIEF, |end| end.saturating_duration_since(Instant::now()));
        Limits::default().time(left.min(BRIEF)).memory(self.memory_limit)
    }

    /// The limits, with `bar` watching. Work that is still going on at the `deadline` is cancelled.
    pub fn limits(&self, bar: &Bar, deadline: Option<Instant>) -> Limits {
        let bar = bar.0.clone();
        Limits::default().time(self.time()).memory(self.memory_limit).observer(move |progress| {
            Bar::show(&bar, progress.fraction());
            match deadline {
                Some(deadline) if Instant::now() > deadline => ControlFlow::Break(()),
                _ => ControlFlow::Continue(()),
            }
        })
    }

    fn time(&self) -> Option<Duration> {
        Some(self.time_limit).filter(|limit| !limit.is_zero())
    }
}

/// A progress bar on standard error, if that is a terminal and the work is long. Call
/// [`Bar::clear`] or drop it before printing.
pub struct Bar(ProgressBar);

impl Bar {
    pub fn new() -> Bar {
        Bar(ProgressBar::with_draw_target(Some(BAR_STEPS), ProgressDrawTarget::stderr()))
    }

    pub fn set(&self, fraction: Option<f64>) {
        Bar::show(&self.0, fraction);
    }

    fn show(bar: &ProgressBar, fraction: Option<f64>) {
        if bar.is_hidden() || bar.is_finished() || bar.elapsed() < PATIENCE {
            return;
        }
        let template = if fraction.is_some() {
            "{spinner} {elapsed} {bar:40} {percent}%"
        } else {
            "{spinner} {elapsed} working"
        };
        bar.set_style(ProgressStyle::with_template(template).expect("the templates are valid"));
        bar.update(|state| state.set_pos((fraction.unwrap_or(0.0) * BAR_STEPS as f64) as u64));
    }

    /// Hides the bar while `print` runs.
    pub fn suspend(&self, print: impl FnOnce()) {
        self.0.suspend(print);
    }

    /// Takes the bar away for good.
    pub fn clear(&self) {
        self.0.finish_and_clear();
    }

    /// Takes the bar away if lines of output would run into it.
    pub fn make_way(&self) {
        if !self.0.is_finished() && io::stdout().is_terminal() {
            self.clear();
        }
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.clear();
    }
}
