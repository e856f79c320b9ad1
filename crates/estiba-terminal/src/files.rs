//! Level sets from the disk, from the store and from the program itself.

use std::path::Path;

use estiba_formats::ReadOptions;
use estiba_formats::progress::{FileKind, KeptFile};
use estiba_game::controller::{Contents, LevelSet, Location};
use estiba_system::level_file::{self, Access, LevelFile};

pub fn built_in_sets() -> impl Iterator<Item = LevelSet> {
    estiba_game::BUILT_IN_SETS.into_iter().map(|(name, text)| {
        LevelSet::new(name, Location::BuiltIn { key: name.into() }, text.into(), String::new())
            .with_file(level_file::built_in_name(name))
    })
}

pub(crate) fn stored_set(KeptFile { kind, name, bytes, symbols }: KeptFile) -> Option<LevelSet> {
    (kind == FileKind::Set).then(|| LevelSet::new(&name, Location::Stored, bytes, symbols))
}

/// `source` is what the player named: the file itself, or a folder above it.
pub fn set_of_file(path: &Path, source: &Path, options: &ReadOptions, file: LevelFile) -> LevelSet {
    let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy();
    let (sealed_by, protection) = (file.source.sealed_by, file.source.protection());
    // Only a world's text is needed again, to tell whether a save has changed it.
    let text = if file.collection.is_world() { file.source.text } else { String::new() };
    let contents = Contents::new(file.collection, text, sealed_by, protection);
    let is_on_disk = path.is_file() && !level_file::is_standard_stream(path);
    match level_file::full_name(path).zip(level_file::full_name(source)).filter(|_| is_on_disk) {
        Some((file, source)) => {
            let location = Location::Disk { source, options: options.clone() };
            LevelSet::of_contents(&name, location, contents).with_file(file)
        }
        None => LevelSet::of_contents(&name, Location::Temporary, contents).with_file("-".into()),
    }
}

/// The set in a file, or those in a folder. Whatever holds no levels, or would need a passphrase to be
/// asked for, is passed over.
pub fn sets_at(
    path: &Path,
    source: &Path,
    options: &ReadOptions,
) -> impl Iterator<Item = LevelSet> {
    let read = move |path: std::path::PathBuf| {
        let file = LevelFile::read(&path, Access { options: Some(options), asks_in: None }).ok()?;
        Some(set_of_file(&path, source, options, file))
    };
    level_file::files_in(path).filter_map(read).filter(LevelSet::is_playable)
}
