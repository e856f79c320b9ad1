#![no_main]

use std::sync::LazyLock;

use estiba_formats::pack::{self, AuthorKey};

static SEALED: LazyLock<Vec<u8>> =
    LazyLock::new(|| AuthorKey::new([7; 32]).seal("######\n#@$ .#\n######\n"));

// The input is a key file, a pack, and a mask of changes to a good pack.
libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let _ = AuthorKey::from_text(&String::from_utf8_lossy(data));
    let _ = pack::text_of(data, None);
    let mask = data.iter().chain(std::iter::repeat(&0));
    let changed: Vec<u8> = SEALED.iter().zip(mask).map(|(byte, mask)| byte ^ mask).collect();
    assert_eq!(pack::open(&changed).is_ok(), changed == *SEALED);
});
