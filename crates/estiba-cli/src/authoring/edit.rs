//! `estiba edit`

use std::path::PathBuf;

use estiba_rules::msg;
use estiba_system::level_file::is_standard_stream;

use crate::args::{Common, Output};
use crate::console::Console;
use crate::edited_file::EditedFile;
use crate::input::or_refuse;
use crate::local_page::LocalPage;
use crate::overwrite::Product;

#[derive(clap::Args)]
pub struct Edit {
    /// The file to edit. One that does not exist is made, in the format that its ending names
    file: Option<PathBuf>,
    /// The port on this computer [default: the one that it had last, or a free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address
    #[arg(long)]
    no_open: bool,
}

pub fn run(console: &mut Console, common: &Common, args: &Edit) -> Option<()> {
    let mut page = LocalPage { keeps_address: true, ..LocalPage::new(common, Vec::new()) };
    if let Some(path) = &args.file {
        if is_standard_stream(path) || path.metadata().is_ok_and(|it| !it.is_file() && !it.is_dir())
        {
            console.fail(msg!("edit.stream"));
            return None;
        }
        page.file = Some(or_refuse(console, EditedFile::open(path, common.options.clone()))?);
        let output = Output::to(path, false);
        output.is_writable(console).then_some(())?;
        if !path.exists() {
            output.claim(console, Product::Bytes(&[]))?;
        }
    }
    page.serve(console, args.port, args.no_open, "#edit")
}
