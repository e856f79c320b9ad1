#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| estiba_fuzz::exercise("estiba world 1\n", data));
