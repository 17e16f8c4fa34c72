//! Shell completions and man pages.

use std::path::PathBuf;

use clap::{Args, Command};
use clap_complete::Shell;

use crate::cli::{
    exit::{Exit, InFile, Outcome},
    output_file,
    printer::print,
};

#[derive(Args)]
pub struct CompletionsArgs {
    /// The shell to write them for
    shell: Shell,
}

impl CompletionsArgs {
    pub fn run(&self, mut program: Command) -> Outcome {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, "exactwalk", &mut script);
        print(|out| out.write_all(&script))
    }
}

#[derive(Args)]
pub struct ManArgs {
    /// Write a page for every command into DIR, instead of printing the main one
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl ManArgs {
    pub fn run(&self, program: Command) -> Outcome {
        let mut program = program.disable_help_subcommand(true);
        program.build();
        let Some(folder) = &self.out else {
            return print(|out| clap_mangen::Man::new(program).render(out));
        };
        std::fs::create_dir_all(folder).in_file(folder)?;
        let mut commands = vec![program];
        while let Some(command) = commands.pop() {
            commands.extend(command.get_subcommands().cloned());
            let page = clap_mangen::Man::new(command);
            output_file::write(&folder.join(page.get_filename()), |out| Ok(page.render(out)?))?;
        }
        Ok(Exit::ANSWER)
    }
}
