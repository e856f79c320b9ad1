#![no_main]

use estiba_game::picture::Sketch;
use estiba_publish::pictures::{Picture, Skin};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Ok(skin) = Skin::of_image(data) else { return };
    let set = estiba_formats::parse("######\n#@$*.#\n######\n").expect("the level is valid");
    let sketch = Sketch::new(&set.entries[0]);
    if let Ok(mut picture) = Picture::new(&sketch, &skin, 4) {
        assert!(picture.png(&sketch).starts_with(b"\x89PNG"));
    }
});
