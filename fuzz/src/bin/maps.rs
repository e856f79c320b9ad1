#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    estiba_fuzz::exercise("?SIZE ", data);
    estiba_fuzz::exercise("1\n", data);
});
