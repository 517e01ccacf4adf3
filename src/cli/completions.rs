//! `completions`: prints a shell's completion script.

use clap_complete::Shell;

use super::console;
use super::failure::Failure;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell to complete for
    shell: Shell,
}

const EXAMPLES: &str = "\
Examples:
  source <(zombie-sweep completions bash)
  zombie-sweep completions zsh > \"${fpath[1]}/_zombie-sweep\"
  zombie-sweep completions fish > ~/.config/fish/completions/zombie-sweep.fish";

pub fn run(args: Args, mut command: clap::Command) -> Result<(), Failure> {
    // Into memory first, since the generator panics on a closed pipe.
    let (name, mut script) = (command.get_name().to_owned(), Vec::new());
    clap_complete::generate(args.shell, &mut command, name, &mut script);
    // clap_complete 4.6 spells a name with a hyphen in two ways for bash, which then never match.
    let script = String::from_utf8_lossy(&script).replace("zombie__subcmd__sweep", "zombie__sweep");
    console::print(script.trim_end())
}
