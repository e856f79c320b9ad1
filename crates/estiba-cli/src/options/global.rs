//! The options that every command takes.

use estiba_formats::{Counts, ReadOptions, Spelling};
use estiba_game::Language;
use estiba_publish::Content;
use estiba_rules::Message;
use estiba_rules::worlds::DEFAULT_SEED;
use estiba_system::level_file::Access;

use super::values::{self, choice};

#[derive(clap::Args)]
#[command(next_help_heading = "cli.heading.global")]
pub struct GlobalOptions {
    #[arg(long, global = true)]
    pub json: bool,
    #[arg(long, global = true, value_name = "NAME")]
    encoding: Option<String>,
    #[arg(long, global = true, value_name = "SYMBOLS")]
    symbols: Vec<String>,
    #[arg(skip)]
    pub read_options: ReadOptions,
    #[arg(long, global = true, value_parser = choice(Language::ALL.map(|l| (l.code(), l))))]
    pub lang: Option<Language>,
    #[arg(long, global = true, value_name = "WHERE", value_parser = choice(values::COUNTS))]
    pub read_counts: Option<Counts>,
    #[arg(long, global = true, value_name = "WHERE", default_value = "none", value_parser = choice(values::SPELLINGS))]
    pub write_counts: Spelling,
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u64>,
}

impl GlobalOptions {
    /// Turns `--encoding` and `--symbols` into the options that files are read with.
    pub fn parse_read_options(&mut self) -> Result<(), Message> {
        let symbols = self.symbols.join(",").parse()?;
        self.read_options = ReadOptions { encoding: self.encoding.clone(), symbols };
        Ok(())
    }

    pub fn file_access(&self, language: Language) -> Access<'_> {
        Access { options: Some(&self.read_options), asks_in: Some(language) }
    }

    /// An empty page with the chosen language and seed.
    pub fn page_content(&self) -> Content {
        Content {
            lang: self.lang.map(|language| language.code().to_owned()),
            seed: self.seed.map(|seed| seed.to_string()),
            ..Content::default()
        }
    }

    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or(DEFAULT_SEED)
    }
}
