//! The first bytes of packs, worlds and backups, by which any build can recognise them.

/// With its zeros, a pack whose first bytes are damaged is still refused as binary.
pub(crate) const PACK: &[u8; 10] = b"\x89ESTIBA\0\0\0";
pub(crate) const AGE_FILE: &[u8] = b"age-encryption.org/";
pub(crate) const WORLD: &str = "estiba world";
pub(crate) const TERRAIN: &str = "?size";

pub(crate) fn is_pack(bytes: &[u8]) -> bool {
    bytes.starts_with(PACK) || bytes.starts_with(AGE_FILE)
}

/// Looks for `"backup": "estiba"` anywhere, since other programs may sort or indent the keys.
pub(crate) fn is_backup(text: &str) -> bool {
    text.split("\"backup\"").skip(1).any(|rest| {
        let value = rest.trim_start().strip_prefix(':').unwrap_or_default().trim_start();
        value.get(..7).is_some_and(|start| start.eq_ignore_ascii_case("\"estiba"))
    })
}

/// Lets the light player refuse these files. It would take a world's map for a Sokoban board.
pub fn is_pack_or_world(bytes: &[u8]) -> bool {
    let starts_with = |line: &[u8], words: &str| {
        line.get(..words.len()).is_some_and(|start| start.eq_ignore_ascii_case(words.as_bytes()))
    };
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let lines = text.split(|byte| b"\r\n".contains(byte)).map(<[u8]>::trim_ascii_start);
    let mut lines = lines.filter(|line| line.first().is_some_and(|&first| first != b';'));
    is_pack(bytes)
        || lines.clone().next().is_some_and(|first| starts_with(first, WORLD))
        || lines.any(|line| starts_with(line, TERRAIN))
}

#[cfg(test)]
mod tests {
    use super::is_pack_or_world;

    #[test]
    fn a_world_is_known_however_it_was_saved_and_a_mention_is_none() {
        for world in ["\u{feff}estiba world 1\n", "; Mine\r Estiba World 1\r", "?SIZE 2 2\n"] {
            assert!(is_pack_or_world(world.as_bytes()), "{world}");
        }
        assert!(is_pack_or_world(b"\x89ESTIBA\0\0\0\0\x01"));
        assert!(!is_pack_or_world(b"Title\nEstiba world tour\n#####\n#@$.#\n#####\n"));
    }
}
