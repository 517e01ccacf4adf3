//! Lays out `--help`, so that what most people need comes first.

use std::fmt::Write;

use clap::Command;

/// Each heading of the main help, with its commands. clap itself can give them only one heading.
const GROUPS: [(&str, &[&str]); 4] = [
    ("Start here", &["init", "run", "play", "threshold", "heat", "fit"]),
    ("Look into a results folder", &["show", "compare", "crossings", "report", "export"]),
    ("Long sweeps", &["merge", "verify"]),
    ("This machine", &["bench", "completions"]),
];

/// The command, with its subcommands listed under those headings.
pub fn grouped(command: Command) -> Command {
    let (header, literal) =
        (*command.get_styles().get_header(), *command.get_styles().get_literal());
    let mut list = String::new();
    for (heading, names) in GROUPS {
        let _ = writeln!(list, "{header}{heading}:{header:#}");
        for subcommand in names.iter().filter_map(|name| command.find_subcommand(name)) {
            let about = subcommand.get_about().map(ToString::to_string).unwrap_or_default();
            let _ = writeln!(list, "  {literal}{:<12}{literal:#} {about}", subcommand.get_name());
        }
        list.push('\n');
    }
    command.help_template(format!(
        "{{about}}\n\n{{usage-heading}} {{usage}}\n\n{list}\
         {header}Options:{header:#}\n{{options}}{{after-help}}"
    ))
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::GROUPS;

    #[test]
    fn every_command_is_under_one_heading() {
        let command = crate::cli::Cli::command();
        let mut all: Vec<_> = command.get_subcommands().map(|it| it.get_name()).collect();
        let mut listed = GROUPS.map(|(_, names)| names).concat();
        all.sort_unstable();
        listed.sort_unstable();
        assert_eq!(listed, all);
    }
}
