//! The player's settings, in a TOML file that people may edit too.

use std::fs;
use std::path::PathBuf;

use estiba_formats::{Counts, Spelling};
use estiba_game::{Keymap, Language};
use estiba_rules::{Message, msg};
use toml::de::DeTable;
use toml::{Table, Value};

use crate::{atomic_file, paths};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColourMode {
    Colour,
    Monochrome,
    Ascii,
}

/// `None` leaves a choice to the terminal or the locale.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Settings {
    pub keymap: Keymap,
    pub look: Option<ColourMode>,
    pub language: Option<Language>,
    pub deadlock_warning: bool,
    /// For copied moves.
    pub spelling: Spelling,
    /// The height of a square, in lines.
    pub zoom: Option<u16>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            keymap: Keymap::Arrows,
            look: None,
            language: None,
            deadlock_warning: true,
            spelling: None,
            zoom: None,
        }
    }
}

/// One setting, with the names of its values as the file has them.
pub struct Setting {
    pub name: &'static str,
    pub label: fn() -> Message,
    pub values: &'static [&'static str],
    get: fn(&Settings) -> usize,
    set: fn(&mut Settings, usize),
}

const COLOUR_MODES: [Option<ColourMode>; 4] =
    [None, Some(ColourMode::Colour), Some(ColourMode::Monochrome), Some(ColourMode::Ascii)];
const SPELLINGS: [Spelling; 3] = [None, Some(Counts::Before), Some(Counts::After)];

const LANGUAGE_VALUES: [&str; Language::ALL.len() + 1] = {
    let (mut values, mut index) = (["auto"; _], 0);
    while index < Language::ALL.len() {
        values[index + 1] = Language::ALL[index].code();
        index += 1;
    }
    values
};

pub const ZOOM: Setting = Setting {
    name: "zoom",
    label: || msg!("setting.zoom"),
    values: &["auto", "1", "2", "3", "4"],
    get: |settings| settings.zoom.map_or(0, usize::from),
    set: |settings, index| settings.zoom = (index > 0).then_some(index as u16),
};

pub const ALL: [Setting; 6] = [
    Setting {
        name: "keys",
        label: || msg!("setting.keys"),
        values: &["arrows", "wasd", "vi", "compass"],
        get: |settings| settings.keymap as usize,
        set: |settings, index| settings.keymap = Keymap::ALL[index],
    },
    Setting {
        name: "deadlock_warning",
        label: || msg!("setting.deadlock-warning"),
        values: &["true", "false"],
        get: |settings| usize::from(!settings.deadlock_warning),
        set: |settings, index| settings.deadlock_warning = index == 0,
    },
    Setting {
        name: "look",
        label: || msg!("setting.look"),
        values: &["auto", "colour", "monochrome", "ascii"],
        get: |settings| COLOUR_MODES.iter().position(|&look| look == settings.look).unwrap_or(0),
        set: |settings, index| settings.look = COLOUR_MODES[index],
    },
    ZOOM,
    Setting {
        name: "language",
        label: || msg!("setting.language"),
        values: &LANGUAGE_VALUES,
        get: |settings| settings.language.map_or(0, |language| language as usize + 1),
        set: |settings, index| {
            settings.language = index.checked_sub(1).map(|index| Language::ALL[index])
        },
    },
    Setting {
        name: "counts",
        label: || msg!("setting.counts"),
        values: &["none", Counts::Before.name(), Counts::After.name()],
        get: |settings| SPELLINGS.iter().position(|&it| it == settings.spelling).unwrap_or(0),
        set: |settings, index| settings.spelling = SPELLINGS[index],
    },
];

impl Setting {
    pub fn value(&self, settings: &Settings) -> &'static str {
        self.values[(self.get)(settings)]
    }

    /// Moves to the next or the previous value, round and round.
    pub fn cycle(&self, settings: &mut Settings, forward: bool) {
        let step = if forward { 1 } else { self.values.len() - 1 };
        (self.set)(settings, ((self.get)(settings) + step) % self.values.len());
    }

    /// Writes this setting alone, so that the rest of the file, and whatever another player has
    /// changed in it, stays. A file that cannot be read is not replaced.
    pub fn save(&self, settings: &Settings) -> Result<(), Message> {
        let SettingsFile { path, text: old, mut table } = SettingsFile::read()?;
        let text = self.value(settings);
        let value = text.parse().map(Value::Boolean).or_else(|_| text.parse().map(Value::Integer));
        let value = value.unwrap_or_else(|_| text.into());
        let edited = with_value(old, self.name, &value);
        table.insert(self.name.to_owned(), value);
        // A file with tables of its own may not take the edit, and then loses its comments.
        let is_faithful = edited.parse::<Table>().is_ok_and(|read| read == table);
        let new = if is_faithful { edited } else { table.to_string() };
        fs::create_dir_all(atomic_file::folder_of(&path))
            .and_then(|()| atomic_file::write(&path, new.as_bytes()))
            .map_err(|error| msg!("settings.unwritable", path = path.display(), cause = error))
    }
}

impl Settings {
    /// The settings, with defaults for whatever is missing or wrong, and what was wrong.
    pub fn load() -> (Self, Vec<Message>) {
        let (mut settings, mut warnings) = (Self::default(), Vec::new());
        let SettingsFile { path, table, .. } = match SettingsFile::read() {
            Ok(found) => found,
            Err(warning) => return (settings, vec![warning]),
        };
        for setting in &ALL {
            let Some(value) = table.get(setting.name) else { continue };
            let text = value.as_str().map_or_else(|| value.to_string(), str::to_lowercase);
            match setting.values.iter().position(|known| *known == text) {
                Some(index) => (setting.set)(&mut settings, index),
                None => warnings.push(msg!(
                    "settings.value",
                    path = path.display(),
                    name = setting.name,
                    values = setting.values.join(", ")
                )),
            }
        }
        (settings, warnings)
    }

    pub fn language(&self) -> Language {
        self.language
            .or_else(|| Language::of_locale(&sys_locale::get_locale()?))
            .unwrap_or_default()
    }
}

/// Changes or adds one value, and leaves comments and layout alone.
fn with_value(mut text: String, name: &str, value: &Value) -> String {
    let place = DeTable::parse(&text).ok().and_then(|it| Some(it.get_ref().get(name)?.span()));
    match place {
        Some(place) => text.replace_range(place, &value.to_string()),
        None => {
            let gap = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
            text += &format!("{gap}{name} = {value}\n");
        }
    }
    text
}

struct SettingsFile {
    path: PathBuf,
    text: String,
    table: Table,
}

impl SettingsFile {
    fn read() -> Result<Self, Message> {
        let path = paths::settings_file().ok_or_else(|| msg!("no-home"))?;
        let text = match fs::read_to_string(&path) {
            Ok(text) => text,
            Err(error) if paths::is_missing(&error) => String::new(),
            Err(error) => {
                return Err(msg!("settings.unreadable", path = path.display(), cause = error));
            }
        };
        let table = text.parse().map_err(|error: toml::de::Error| {
            let before = &text.as_bytes()[..error.span().map_or(0, |span| span.start)];
            let place = format!("{}:{}", path.display(), before.split(|&it| it == b'\n').count());
            msg!("settings.unreadable", path = place, cause = error.message())
        })?;
        Ok(Self { path, text, table })
    }
}
