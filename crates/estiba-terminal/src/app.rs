//! The state of the player, and what is common to its screens.

use std::path::Path;
use std::sync::mpsc::Sender;
use std::thread;
use std::time::Duration;

use estiba_formats::ReadOptions;
use estiba_formats::progress::{Change, KeptSolution, Source};
use estiba_game::boxes::{Event, Win};
use estiba_game::{Action, Keymap, Language};
use estiba_rules::{Message, msg};
use estiba_store::dates;
use estiba_store::progress::{Standing, Update};
use estiba_store::settings::{self, Setting, Settings};

use super::adviser::Adviser;
use super::clipboard::Clipboard;
use super::keeper::Keeper;
use super::library::{Address, LevelSet, Library};
use super::state::{Browser, Dialog, LARGEST_ZOOM, Playing, Roaming, Viewport};
use super::stimulus::Stimulus;

/// How often the count of a running search is drawn.
const SEARCH_REFRESH: Duration = Duration::from_millis(100);

/// What the command line asks for.
pub struct Launch {
    pub built_in: Vec<LevelSet>,
    pub seed: u64,
    /// The sets that were named. With none, play goes on where it was left.
    pub sets: Vec<LevelSet>,
    /// The index of the level to open in the first set.
    pub level: Option<usize>,
    pub browses: bool,
    pub options: ReadOptions,
    pub keymap: Option<Keymap>,
    pub language: Option<Language>,
}

/// A line for the player, shown until the next key.
pub struct Notice {
    pub message: Message,
    pub is_warning: bool,
}

pub struct App {
    pub settings: Settings,
    pub language: Language,
    pub library: Library,
    pub keeper: Keeper,
    pub adviser: Adviser,
    pub clipboard: Clipboard,
    /// The game in hand is one of these two.
    pub playing: Option<Playing>,
    pub roaming: Option<Roaming>,
    pub seed: u64,
    pub(super) sender: Sender<Stimulus>,
    /// The keymap was named on the command line, so that not even a world changes it.
    is_keymap_given: bool,
    /// Shown in place of the game, which waits behind it.
    pub browser: Option<Browser>,
    pub dialog: Option<Dialog>,
    pub notice: Option<Notice>,
    pub quits: bool,
    /// The pasted sets that have been taken off the list, for undo to bring back.
    pub forgotten: Vec<LevelSet>,
    warnings: Vec<Message>,
    shown_store_warnings: usize,
}

impl App {
    pub fn new(launch: Launch, sender: Sender<Stimulus>) -> Result<Self, Message> {
        let (mut settings, warnings) = Settings::load();
        settings.keymap = launch.keymap.unwrap_or(settings.keymap);
        settings.language = launch.language.or(settings.language);
        let mut keeper = Keeper::open()?;
        let mut sets = launch.built_in;
        sets.extend(keeper.read(|store| store.files()).into_iter().filter_map(LevelSet::of_kept));
        let library = Library { sets, standings: keeper.read(|store| store.standings()) };
        let remembered = keeper.read(|store| store.sources());
        let mut app = Self {
            settings,
            language: settings.language(),
            library,
            keeper,
            adviser: Adviser::new(sender.clone()),
            clipboard: Clipboard::default(),
            playing: None,
            roaming: None,
            seed: launch.seed,
            sender: sender.clone(),
            is_keymap_given: launch.keymap.is_some(),
            browser: None,
            dialog: None,
            notice: None,
            quits: false,
            forgotten: Vec::new(),
            warnings,
            shown_store_warnings: 0,
        };
        let named = app.add_sets(launch.sets, launch.options);
        let set = named
            .or_else(|| launch.level.is_none().then(|| app.last_played_set(&remembered))?)
            .unwrap_or(0);
        let at = launch.level.map_or_else(|| app.entrance(set), |level| Address { set, level });
        if launch.browses || !app.open(at) {
            app.browser = Some(Browser::new(at, true));
        }
        let damage =
            app.library.sets[set].collection.problems.iter().find(|problem| problem.is_error());
        if let Some(warning) =
            app.warnings.first().or(damage.map(|problem| &problem.message)).cloned()
        {
            app.warn(warning);
        }
        thread::spawn(move || {
            for (path, options) in &remembered {
                for set in LevelSet::all_at(Path::new(path), options) {
                    if sender.send(Stimulus::Set(Box::new(set))).is_err() {
                        return;
                    }
                }
            }
        });
        Ok(app)
    }

    /// Adds and remembers sets. Returns the index of the first.
    pub fn add_sets(&mut self, sets: Vec<LevelSet>, options: ReadOptions) -> Option<usize> {
        let mut sources: Vec<String> = sets.iter().filter_map(|set| set.source.clone()).collect();
        sources.dedup();
        for path in sources {
            let (encoding, symbols) = (options.encoding.clone(), options.symbols.to_string());
            self.keeper.queue(Update::Remember(Source { path, encoding, symbols }));
        }
        sets.iter().filter_map(LevelSet::concealment).for_each(|it| self.keeper.queue(it));
        sets.into_iter().map(|set| self.library.add(set)).collect::<Vec<_>>().first().copied()
    }

    /// Reads that one file now, since the other remembered ones arrive in their own time.
    fn last_played_set(&mut self, remembered: &[(String, ReadOptions)]) -> Option<usize> {
        let (file, _) = self.keeper.read(|store| store.bookmarks()).into_iter().next()?;
        if let Some(built_in) = self.library.find(&file) {
            return Some(built_in);
        }
        let (source, options) =
            remembered.iter().find(|(source, _)| Path::new(&file).starts_with(source))?;
        let set = LevelSet::all_at(Path::new(&file), options).next()?;
        Some(self.library.add(LevelSet { source: Some(source.clone()), ..set }))
    }

    /// The level at which to go on in a set.
    pub fn entrance(&mut self, set: usize) -> Address {
        let bookmarks = self.keeper.read(|store| store.bookmarks());
        let bookmark = bookmarks.into_iter().find(|(file, _)| *file == self.library.sets[set].file);
        let LevelSet { collection, ids, .. } = &self.library.sets[set];
        let number = bookmark.map(|(_, number)| number);
        let level = collection.entries.iter().position(|it| Some(it.number) == number).unwrap_or(0);
        let is_begun = |id: &String| self.keeper.read(|store| store.progress(id)).resume.is_some();
        let at = Address { set, level };
        if ids[level].as_ref().is_some_and(is_begun) { at } else { self.library.entrance(at) }
    }

    /// Begins or resumes a level. False if it cannot be played.
    pub fn open(&mut self, at: Address) -> bool {
        self.carry_out_events();
        let set = &self.library.sets[at.set];
        let error = set.errors(at.level).next().cloned();
        if let Some(error) = error {
            self.warn(error.message);
            return false;
        }
        self.keeper.bookmark(set, set.collection.entries[at.level].number);
        let seal =
            set.sealed_by.filter(|_| self.address().is_none_or(|before| before.set != at.set));
        self.playing = Playing::new(set, at, &mut self.keeper);
        (self.roaming, self.browser) = (self.roam(at), None);
        self.adviser.cancel();
        if let Some(playing) = &mut self.playing {
            playing.game.warn_of_deadlocks(self.settings.deadlock_warning);
            if let Some(author) = seal {
                self.tell(msg!("sealed-by", fingerprint = author.fingerprint()));
            } else if !playing.game.attempt().taken().is_empty() {
                self.tell(msg!("notice.resumed"));
            }
        }
        true
    }

    /// The level in hand, if there is one.
    pub fn address(&self) -> Option<Address> {
        self.playing.as_ref().map(|playing| playing.at).or(self.roaming.as_ref().map(Roaming::at))
    }

    /// One given on the command line is not overruled by a world.
    pub fn keymap(&self) -> Keymap {
        let (chosen, roaming) = (self.settings.keymap, self.roaming.as_ref());
        roaming.filter(|_| !self.is_keymap_given).map_or(chosen, |it| it.game.keymap(chosen))
    }

    /// Goes to another level or to the browser. False if the action is not one of those.
    pub fn leave_level(&mut self, at: Address, action: Action) -> bool {
        let (level, otherwise) = match action {
            Action::Confirm => (
                self.library.neighbour(at, true).or(self.library.next_unsolved(at)),
                msg!("notice.all-solved"),
            ),
            Action::NextUnsolved => (self.library.next_unsolved(at), msg!("notice.all-solved")),
            Action::NextLevel => (self.library.neighbour(at, true), msg!("notice.last-level")),
            Action::PreviousLevel => {
                (self.library.neighbour(at, false), msg!("notice.first-level"))
            }
            Action::Back => {
                // Another player may have solved levels meanwhile.
                self.library.standings.extend(self.keeper.read(|store| store.standings()));
                self.browser = Some(Browser::new(at, false));
                return true;
            }
            _ => return false,
        };
        match level {
            Some(level) => drop(self.open(level)),
            None => self.tell(otherwise),
        }
        true
    }

    /// One step from the zoom on screen. Coming back to the automatic one makes it automatic again.
    pub fn zoom(&mut self, viewport: Option<Viewport>, inward: bool) {
        let usual = viewport.map_or(1, |viewport| viewport.usual_zoom);
        let zoom = self.settings.zoom.unwrap_or(usual);
        let zoom = if inward { zoom + 1 } else { zoom - 1 }.clamp(1, LARGEST_ZOOM);
        self.settings.zoom = (zoom != usual).then_some(zoom);
        self.apply_setting(&settings::ZOOM);
    }

    pub fn tell(&mut self, message: Message) {
        self.notice = Some(Notice { message, is_warning: false });
    }

    pub fn warn(&mut self, message: Message) {
        self.notice = Some(Notice { message, is_warning: true });
    }

    /// Stores a setting that has been changed, and puts it into effect.
    pub fn apply_setting(&mut self, setting: &Setting) {
        self.language = self.settings.language();
        if let Some(playing) = &mut self.playing {
            playing.game.warn_of_deadlocks(self.settings.deadlock_warning);
        }
        if let Err(warning) = setting.save(&self.settings) {
            self.warn(warning);
        }
    }

    pub fn carry_out_events(&mut self) {
        self.carry_out_world_events();
        let Some(playing) = &mut self.playing else { return };
        let mut has_changed = false;
        for event in playing.game.take_events() {
            match event {
                Event::Search(from) => self.adviser.start(playing.game.level().clone(), from),
                Event::Shorten(win) => self.adviser.shorten(playing.game.level().clone(), win),
                Event::CancelSearch => self.adviser.cancel(),
                Event::Changed => has_changed = true,
                Event::Won(Win { solution, origin, .. }) => {
                    let kept = KeptSolution::new(&solution, origin, &dates::now());
                    let (moves, pushes) = (kept.moves as u32, kept.pushes as u32);
                    self.library.note_win(&playing.info.id, Standing { origin, moves, pushes });
                    self.keeper.change(&playing.info, Change::Win(kept));
                }
            }
        }
        if let Some(change) = has_changed.then(|| playing.game.take_change()).flatten() {
            self.keeper.change(&playing.info, Change::Games(change));
        }
    }

    /// Stores what has changed. Returns whether that gave the player something new to read.
    pub fn settle(&mut self) -> bool {
        self.carry_out_events();
        self.keeper.flush();
        let unshown =
            self.keeper.warnings.get(self.shown_store_warnings..).and_then(<[_]>::last).cloned();
        self.shown_store_warnings = self.keeper.warnings.len();
        unshown.map(|warning| self.warn(warning)).is_some()
    }

    /// How long until the screen changes by itself, if it will. A game that is covered stands still.
    pub fn due_in(&self) -> Option<Duration> {
        let of_boxes = |Playing { game, .. }: &Playing| {
            game.attempt().due_in().or(game.is_searching().then_some(SEARCH_REFRESH))
        };
        let due_in = self
            .playing
            .as_ref()
            .and_then(of_boxes)
            .or_else(|| self.roaming.as_ref()?.game.due_in());
        due_in.filter(|_| self.browser.is_none() && self.dialog.is_none())
    }

    pub fn advance(&mut self, elapsed: Duration) {
        if self.due_in().is_some() {
            self.playing
                .iter_mut()
                .for_each(|playing| playing.game.control(|attempt| attempt.advance(elapsed)));
            self.roaming.iter_mut().for_each(|roaming| roaming.game.advance(elapsed));
        }
    }

    pub fn finish(mut self) -> Vec<Message> {
        self.carry_out_events();
        [self.warnings, self.keeper.finish()].concat()
    }
}
