#![no_main]

use estiba_game::picture::DraftPicture;
use estiba_publish::pictures::{Picture, Skin};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Ok(skin) = Skin::of_image(data) else { return };
    let set = estiba_formats::parse("######\n#@$*.#\n######\n").expect("the level is valid");
    let board = DraftPicture::new(&set.entries[0]);
    if let Ok(mut picture) = Picture::new(&board, &skin, 4) {
        assert!(picture.png(&board).starts_with(b"\x89PNG"));
    }
});
