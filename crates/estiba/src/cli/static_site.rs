//! Writing a static site into a folder that may hold other files.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use estiba_publish::pictures::Skin;
use estiba_publish::site::{self, SiteFile};
use estiba_publish::{Content, MadeFile};
use estiba_rules::msg;

use super::args::Output;
use super::console::Console;
use super::output::{Claim, succeeded};
use super::overwrite::Product;

/// Every file is claimed before the first is drawn or written.
pub fn write(
    console: &mut Console,
    folder: &Path,
    force: bool,
    content: &Content,
    is_light: bool,
) -> Option<()> {
    let earlier = fs::read_to_string(folder.join("index.html")).ok();
    let earlier = earlier.filter(|page| MadeFile::Page.is_kind_of(page.as_bytes()));
    let files = site::files(content, is_light);
    let mut claims: HashMap<&str, Claim> = HashMap::new();
    for (name, file) in files.iter().filter(|(name, _)| folder.join(name).exists()) {
        let path = folder.join(name);
        // The page of an earlier site shows which of the files beside it are its own.
        let is_own = earlier.as_ref().is_some_and(|page| match file {
            SiteFile::Levels(_) => {
                fs::read_to_string(&path).is_ok_and(|text| site::page_has_set(page, &text))
            }
            SiteFile::Picture(_) | SiteFile::Skin(_) => true,
            SiteFile::Script | SiteFile::Page { .. } => false,
        });
        let product = match file {
            SiteFile::Levels(text) => Product::Levels(text),
            SiteFile::Picture(_) => Product::Made(MadeFile::Png),
            SiteFile::Skin(json) => Product::Bytes(json.as_bytes()),
            SiteFile::Script => Product::Made(MadeFile::Script),
            SiteFile::Page { .. } => Product::Made(MadeFile::Page),
        };
        claims.insert(name, Output::to(&path, force || is_own).claim(console, product)?);
    }
    let skin = content.skin.as_deref().and_then(Skin::built_in).unwrap_or_default();
    for (done, (name, file)) in files.iter().enumerate() {
        console.progress(done, files.len(), || msg!("working.file", file = name));
        let Some(bytes) = file.bytes(content, is_light, &skin) else { continue };
        let path = folder.join(name);
        let parent = path.parent().unwrap_or(folder);
        succeeded(console, parent, fs::create_dir_all(parent)).then_some(())?;
        let claim = claims
            .remove(&name[..])
            .or_else(|| Output::to(&path, force).claim(console, Product::Bytes(&bytes)));
        claim?.write(console, bytes).then_some(())?;
    }
    console.end_progress();
    let plain_copies =
        content.sets.iter().filter(|set| set.pack.is_some()).flat_map(site::plain_copies);
    for path in plain_copies.map(|name| folder.join(name)).filter(|path| path.exists()) {
        console.warn(msg!("publish.plain-copy", path = path.display()));
    }
    Some(())
}
