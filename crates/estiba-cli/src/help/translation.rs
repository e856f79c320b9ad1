//! Gives every command and argument its help.
//!
//! The keys follow the command line: `cli.admin.scores` describes that command, and
//! `cli.admin.scores.count` its `--count`. An argument without such a key takes `cli.shared.count`.
//! `cli.value.FILE` translates the name of a value.

use clap::{Arg, Command};
use estiba_game::Language;
use estiba_rules::msg;

/// Returns the text of the first key that there is a message for.
type Lookup<'a> = dyn FnMut(&[String]) -> &'static str + 'a;

pub fn translate(command: Command, language: Language) -> Command {
    translate_with(command, language, &mut |keys| {
        keys.iter().find_map(|key| language.templates().get(&key[..])).unwrap_or(&"")
    })
}

fn translate_with(command: Command, language: Language, lookup: &mut Lookup) -> Command {
    let details = [msg!("usage.files"), msg!("usage.exit-status"), msg!("usage.environment")];
    let mut command = command.after_long_help(details.map(|it| language.say(&it)).join("\n\n"));
    // This adds `--help`, `--version` and `help`, which need translating too.
    command.build();
    translate_command(command, &[], language, lookup)
}

/// `path` names the command, and is empty for `estiba` itself.
fn translate_command(
    command: Command,
    path: &[&str],
    language: Language,
    lookup: &mut Lookup,
) -> Command {
    let (name, arguments_of) = match path {
        [] => ("estiba".to_owned(), "play".to_owned()),
        [.., "help"] => ("help".to_owned(), "help".to_owned()),
        _ => (path.join("."), path.join(".")),
    };
    // Below `help`, clap repeats the commands that stand beside it.
    let parents = path.strip_suffix(&["help"]).unwrap_or(path);
    command
        .about(lookup(&[format!("cli.{name}")]))
        .subcommand_help_heading(lookup(&["cli.heading.commands".to_owned()]))
        .subcommand_value_name(lookup(&["cli.value.COMMAND".to_owned()]))
        .mut_args(|arg| translate_argument(arg, &arguments_of, language, lookup))
        .mut_subcommands(|child| {
            let name = child.get_name().to_owned();
            translate_command(child, &[parents, &[&name]].concat(), language, lookup)
        })
}

fn translate_argument(mut arg: Arg, command: &str, language: Language, lookup: &mut Lookup) -> Arg {
    let name = arg.get_long().unwrap_or(arg.get_id().as_str());
    let mut help = lookup(&[command, "shared"].map(|it| format!("cli.{it}.{name}"))).to_owned();
    let heading = if arg.is_positional() { "cli.heading.arguments" } else { "cli.heading.options" };
    let heading = lookup(&[arg.get_help_heading().unwrap_or(heading).to_owned()]);
    if arg.get_action().takes_values() {
        // clap would add these two notes in English.
        let defaults =
            Vec::from_iter(arg.get_default_values().iter().map(|it| it.to_string_lossy()));
        let choices =
            Vec::from_iter(arg.get_possible_values().iter().map(|it| it.get_name().to_owned()));
        let notes = [
            (!defaults.is_empty()).then(|| msg!("usage.default", value = defaults.join(" "))),
            (!choices.is_empty()).then(|| msg!("usage.choices", values = choices.join(", "))),
        ];
        help.extend(notes.iter().flatten().map(|note| format!(" [{}]", language.say(note))));
        let names = arg.get_value_names().unwrap_or_default().iter();
        let names = Vec::from_iter(names.map(|name| lookup(&[format!("cli.value.{name}")])));
        arg = arg.value_names(names).hide_default_value(true).hide_possible_values(true);
    }
    arg.help(help).long_help(None).help_heading(heading)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use clap::CommandFactory;

    use super::*;
    use crate::commands::CommandLine;

    #[test]
    fn every_language_has_exactly_the_help_that_the_command_line_uses() {
        for language in Language::ALL {
            let texts = language.templates();
            let mut unused: BTreeSet<_> =
                texts.keys().filter(|it| it.starts_with("cli.")).collect();
            translate_with(CommandLine::command(), language, &mut |keys| {
                let found = keys.iter().find_map(|key| texts.get_key_value(&key[..]));
                let (key, text) = found.unwrap_or_else(|| panic!("{language:?} lacks {keys:?}"));
                unused.remove(key);
                text
            });
            assert!(unused.is_empty(), "{language:?} does not use {unused:?}");
        }
    }
}
