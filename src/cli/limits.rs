//! The flags that limit work, and the progress bar.

use std::{
    io::{self, IsTerminal},
    ops::ControlFlow,
    time::Duration,
};

use clap::Args;
use exactwalk::Limits;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::cli::numbers;

/// Quicker work is over before a bar would help.
const PATIENCE: Duration = Duration::from_millis(500);
const BRIEF: Duration = Duration::from_secs(2);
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
    /// The limits for work that only adds to an answer, and so must be brief.
    pub fn brief(&self) -> Limits {
        let time = Some(self.time_limit)
            .filter(|limit| !limit.is_zero())
            .map_or(BRIEF, |limit| limit.min(BRIEF));
        Limits::default().time(time).memory(self.memory_limit)
    }

    /// The limits, with `bar` watching.
    pub fn limits(&self, bar: &Bar) -> Limits {
        let time = Some(self.time_limit).filter(|limit| !limit.is_zero());
        let bar = bar.0.clone();
        Limits::default().time(time).memory(self.memory_limit).observer(move |progress| {
            Bar::show(&bar, progress.fraction());
            ControlFlow::Continue(())
        })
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
