#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| estiba_fuzz::exercise("var numNiveles = 1;\nvar ", data));
