#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| estiba_fuzz::exercise("https://example.org/?", data));
