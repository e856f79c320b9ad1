use estiba_formats::pack::{self, AuthorKey};
use estiba_formats::read;

const TEXT: &str = "Secret hold\n######\n#.$ @#\n######\n";

fn key() -> AuthorKey {
    AuthorKey::new([7; 32])
}

fn error_key(bytes: &[u8]) -> &'static str {
    read(bytes).unwrap_err().message.key
}

#[test]
fn a_pack_opens_for_anyone_and_shows_nothing_in_plain() {
    let sealed = key().seal(TEXT);
    assert_eq!(pack::open(&sealed).unwrap(), (key().author(), TEXT.into()));
    assert_eq!(read(&sealed).unwrap().entries[0].title.as_deref(), Some("Secret hold"));
    assert!(!sealed.windows(4).any(|four| TEXT.as_bytes().windows(4).any(|plain| plain == four)));
}

#[test]
fn every_changed_byte_is_refused() {
    let sealed = key().seal(TEXT);
    for at in 0..sealed.len() {
        for change in [0x01, 0x80, 0xff] {
            let mut changed = sealed.clone();
            changed[at] ^= change;
            assert!(read(&changed).is_err(), "byte {at} ^ {change}");
        }
    }
    assert_eq!(error_key(&[&sealed[..], b"\n"].concat()), "pack-changed");
}

#[test]
fn a_cut_pack_and_a_newer_one_have_their_own_messages() {
    let mut sealed = key().seal(TEXT);
    assert!((1..sealed.len()).all(|length| error_key(&sealed[..length]) == "cut-short.pack"));
    sealed[11] = 2;
    assert_eq!(error_key(&sealed), "newer.pack");
}

#[test]
fn another_key_shows_in_the_fingerprint() {
    let copy = AuthorKey::new([8; 32]).seal(TEXT);
    assert_ne!(pack::open(&copy).unwrap().0.fingerprint(), key().author().fingerprint());
}

#[test]
fn a_key_survives_its_text_and_a_damaged_one_is_not_taken_for_another() {
    let text = key().to_text();
    assert_eq!(AuthorKey::from_text(&text.replace('\n', "\r\n")).unwrap().author(), key().author());
    assert!(AuthorKey::from_text(&text.replacen("07", "17", 1)).is_err());
}

#[cfg(feature = "passphrase")]
#[test]
fn a_locked_pack_needs_its_passphrase_all_its_bytes_and_a_bearable_work_factor() {
    use pack::passphrase::{lock, unlock};

    let locked = lock(&key().seal(TEXT), "open up").unwrap();
    let try_with = |bytes: &[u8], passphrase: &str| {
        unlock(bytes, || Ok(passphrase.to_owned())).map_err(|problem| problem.message.key)
    };
    assert_eq!(try_with(&locked, "open up"), Ok(key().seal(TEXT)));
    assert_eq!(try_with(&locked, "open sesame"), Err("passphrase.wrong"));
    for length in [40, locked.len() - 1] {
        assert_eq!(try_with(&locked[..length], "open up"), Err("cut-short.locked"));
    }
    let factor = locked.windows(4).position(|four| four == b" 16\n").unwrap();
    let mut costly = locked.clone();
    costly[factor + 2] = b'9';
    assert_eq!(try_with(&costly, "open up"), Err("limit.work-factor"));
}

#[test]
fn a_pack_that_read_cannot_open_is_called_one() {
    assert_eq!(error_key(b"age-encryption.org/v1\n-> scrypt"), "unreadable.pack");
}
