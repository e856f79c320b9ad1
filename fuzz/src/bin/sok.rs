#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| estiba_fuzz::exercise(
    "One\n\n######\n#@$ .#\n######\n",
    data
));
