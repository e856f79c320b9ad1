use std::io::Write;

use estiba_formats::{decode, read};

fn file(title: &[u8]) -> Vec<u8> {
    [b"#####\n#.$@#\n#####\nTitle: ", title, b"\n"].concat()
}

fn title(bytes: &[u8]) -> String {
    let entry = read(bytes).unwrap().entries.remove(0);
    assert_eq!(entry.draft.rows(), ["#####", "#.$@#", "#####"]);
    entry.title.unwrap()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn legacy_encodings_are_detected() {
    for (encoding, text) in [
        (encoding_rs::WINDOWS_1252, "Año"),
        (encoding_rs::WINDOWS_1252, "Façade © 2001"),
        (encoding_rs::WINDOWS_1252, "Größe – “très” petite"),
        (encoding_rs::WINDOWS_1250, "Mały żółty pokój i skrzyniena środku, dość daleko"),
        (encoding_rs::WINDOWS_1251, "Маленький склад"),
        (encoding_rs::GBK, "小小的仓库，第一关"),
        (encoding_rs::GBK, "迷宫"),
        (encoding_rs::SHIFT_JIS, "小さな倉庫のポーズ"),
    ] {
        assert_eq!(title(&file(&encoding.encode(text).0)), text);
    }
}

#[test]
fn unicode_is_read_with_or_without_a_mark() {
    let text = String::from_utf8(file("Año 🙂".as_bytes())).unwrap();
    for text in [text.clone(), format!("\u{feff}{text}")] {
        let (little, big): (Vec<_>, Vec<_>) =
            text.encode_utf16().map(|u| (u.to_le_bytes(), u.to_be_bytes())).unzip();
        for bytes in [little.concat(), big.concat(), text.into_bytes()] {
            assert_eq!(title(&bytes), "Año 🙂");
        }
    }
}

#[test]
fn a_file_pasted_together_from_two_encodings_keeps_both() {
    let set = read(&[file("Año".as_bytes()), b"\n".to_vec(), file(b"Ni\xf1o")].concat()).unwrap();
    assert_eq!(
        set.entries.iter().map(|entry| entry.title.as_deref().unwrap()).collect::<Vec<_>>(),
        ["Año", "Niño"]
    );
}

#[test]
fn a_named_encoding_overrides_detection_and_is_held_to() {
    assert!(decode(&file(b"\xe1\xe2"), Some("iso-8859-7")).unwrap().contains("αβ"));
    let problem = decode(&file(b"A\xf1o"), Some("utf-8")).unwrap_err();
    assert_eq!(
        (problem.message.key, problem.place.map(|at| (at.line, at.column))),
        ("unreadable.encoding", Some((4, 9)))
    );
    assert_eq!(decode(b"", Some("klingon")).unwrap_err().message.key, "unreadable.encoding-name");
}

#[test]
fn every_line_end_is_one_line_end() {
    for ends in [["\r\n"; 3], ["\r"; 3], ["\r\r\n"; 3], ["\n", "\r\n", "\r"]] {
        assert_eq!(
            title(
                format!("#####{}#.$@#{}#####{}Title: x\x1a", ends[0], ends[1], ends[2]).as_bytes()
            ),
            "x"
        );
    }
}

#[test]
fn control_characters_are_disarmed() {
    assert_eq!(title(&file(b"a\x1b[2J\x07b")), "a\u{fffd}[2J\u{fffd}b");
    assert_eq!(read(&[0, 1, 0, 2, 0, 3, 0, 0, 0, 9]).unwrap_err().message.key, "unreadable.binary");
}

#[test]
fn gzip_is_unpacked_but_only_up_to_the_limit() {
    let packed = gzip(&file(b"x"));
    assert_eq!(title(&packed), "x");
    assert_eq!(read(&packed[..packed.len() - 9]).unwrap_err().message.key, "unreadable.gzip");
    let bomb = gzip(&vec![b'\n'; 1 << 20]).repeat(65);
    assert_eq!(read(&bomb).unwrap_err().message.key, "limit.file");
}

#[test]
fn the_symbols_of_a_map_do_not_steer_the_guess() {
    let text = "estiba world 1\ntitle: El niño\n§ = solid\n[level]\n§§§§§§§§§§§§§§\n§@.$.X§\n§§§§§§§§§§§§§§\n";
    assert_eq!(decode(&encoding_rs::WINDOWS_1252.encode(text).0, None).unwrap(), text);
}
