//! Saving a file changes only what was edited.

use std::{env, fs};

use estiba_formats::{Collection, Entry, OriginalFile, ReadOptions, Snapshot, world_text};
use estiba_rules::boxes::Draft;

const SOK: &str = ":: Mine\n\nSet: Small\nhomepage: https://example.org\n\n\nFirst\n\n--####\n###--#\n#@$-.#\n######\nAuthor: Ana\n\nA note.\n\nSolution 2/2\n2r\n\nTime: 1\n\n\n1984\n\n5#|#.$@#|5#\n\n\nThird\n\n#####  \n#pb.#  \n#####  ";
const XSB: &str = "; Small Rooms\n\n; Copyright: Ann\n\n  ####\n###  #\n#@$ .#\n######\n; 1\n\n#####\n#.$@#\n#####\n; 2 'Two'\n\n#####\n#@$.#\n#####\n; 3\n";
const KEYED: &str = "Title: First\nAuthor: Ana\n  ####\n###  #\n#@$ .#\n######\n\nTitle: Second\nAuthor: Bea\n#####\n#.$@#\n#####\n\nTitle: Third\nAuthor: Cy\n#####\n#@$.#\n#####\n";
const BLOCKS: &str = ";Level 1\n__####\n###--#\n#@$-.#\n######\nTitle: One\nComment:\nfirst\nsecond\nComment-End:\n\n;Level 2\n#####\n#.$@#\n#####\nTitle: Two\nSolution: l\n\n;Level 3\n#####\n#@$.#\n#####\nTitle: Three\n";
const BARE: &str = "  ####\n###  #\n#@$ .#\n######\n\n#####\n#.$@#\n#####\n\n#####\n#@$.#\n#####\n";
const SLC: &str = "<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?>\n<!DOCTYPE SokobanLevels SYSTEM \"SokobanLev.dtd\">\n<SokobanLevels xmlns:xsi=\"x\">\n\t<Title>Small</Title>\n\t<Description>\nWords.\n\t</Description>\n\t<LevelCollection Copyright='Ann' MaxWidth=\"6\" MaxHeight=\"4\">\n\t\t<!-- easy -->\n\t\t<Level Id=\"110\" Width=\"6\" Height=\"4\" Mine=\"1\">\n\t\t\t<L>  ####</L>\n\t\t\t<L>###  #</L> <!-- here -->\n\t\t\t<L>#@$ .#</L>\n\t\t\t<L>######</L>\n\t\t</Level>\n\t\t<Level Id=\"120\"><L>#####</L><L>#.$@#</L><L>#####</L><L/></Level>\n\t\t<Level Id=\"130\">\n\t\t\t<L>#####</L>\n\t\t\t<L>#@$.#</L>\n\t\t\t<L>#####</L>\n\t\t</Level>\n\t</LevelCollection>\n</SokobanLevels>\n";
const SCRIPT: &str = "let numNiveles = 3\nlet nombreDeNivel = 'Small'\n\n// Title: First\nlet nivel_1 = '  ####|' +\n              '###  #|' + // here\n              '#@$ .#|' +\n              '######'\n\nlet nivel_2 = '#####|#.$@#|#####'\n\nlet nivel_3 = '#####|';\nnivel_3 += '#@$.#|#####';\n\nfunction play() { go(nivel_1); }\n";
const WORLD: &str = "; Mine\nestiba world 1\n\ntitle:   Cave\n\n\n; The first.\n[level One]\n######\n#@ $X#\nsolution: 3r\nlives: 2\n\n\n\n[level]\n@.X   \n\n[level]\n@$X";
const MAZE: &str = "2\n-\n1111\n1001\n1001\n1111\n-\n1111\n1001\n1111\n1111\n";

fn open(bytes: impl Into<Vec<u8>>) -> OriginalFile {
    OriginalFile::read(bytes.into(), ReadOptions::default(), None).unwrap()
}

fn saved(text: &str, edit: impl Fn(&mut Collection)) -> String {
    let original = open(text);
    let mut set = original.collection().clone();
    edit(&mut set);
    String::from_utf8(original.save(&set, None).unwrap()).unwrap()
}

fn redraw(set: &mut Collection, level: usize, change: impl Fn(&mut Vec<String>)) {
    let (old, mut rows) = (set.entries[level].clone(), set.entries[level].rows());
    change(&mut rows);
    let entry = &mut set.entries[level];
    if let Some(section) = world_text::section(&old) {
        let mut new = world_text::read_level(set, &world_text::with_rows(section, &rows)).unwrap();
        (new.file_index, new.snapshots) = (old.file_index, old.snapshots);
        set.entries[level] = new;
    } else {
        (entry.draft, entry.problems) = (Draft::from_symbols(&rows.join("|")).unwrap(), Vec::new());
    }
}

/// On the last square of floor, or else in place of something else.
fn add_wall(set: &mut Collection, level: usize) {
    redraw(set, level, |rows| {
        let floor = [" ", "0", "L", ".", "$", "*", "#"]
            .into_iter()
            .find(|it| rows.iter().any(|row| row.trim().contains(it)))
            .unwrap();
        let row = rows.iter_mut().rfind(|row| row.trim().contains(floor)).unwrap();
        let at = row.rfind(floor).unwrap();
        row.replace_range(at..=at, if floor == "#" { "." } else { "#" });
    });
}

fn lines(bytes: &[u8]) -> Vec<String> {
    estiba_formats::decode(bytes, None).unwrap().lines().map(str::to_owned).collect()
}

/// The lines that differ, between the first and the last such: those that went, and those that came.
fn difference(old: &[u8], new: &[u8]) -> [Vec<String>; 2] {
    let (mut old, mut new) = (lines(old), lines(new));
    while old.last().is_some() && old.last() == new.last() {
        (old.pop(), new.pop()).0.unwrap();
    }
    let same = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
    [old.split_off(same), new.split_off(same)]
}

type Edit = (&'static str, fn(&mut Collection, usize));

const EDITS: [Edit; 13] = [
    ("title", |set, at| set.entries[at].title = Some("Año 1984".into())),
    ("odd title", |set, at| set.entries[at].title = Some("Dull".into())),
    ("no title", |set, at| set.entries[at].title = None),
    ("author", |set, at| set.entries[at].author = Some("Zoë".into())),
    ("notes", |set, at| {
        set.entries[at].notes = format!("{}\nHard, or\n#####", set.entries[at].notes).trim().into()
    }),
    ("no notes", |set, at| set.entries[at].notes.clear()),
    ("solution", |set, at| {
        set.entries[at].snapshots.push(Snapshot::new(Some("Solution 1/1".into()), "lurd".into()))
    }),
    ("no solution", |set, at| set.entries[at].snapshots.clear()),
    ("wider", |set, at| redraw(set, at, |rows| rows[0] += "####")),
    ("higher", |set, at| redraw(set, at, |rows| rows.push("###".into()))),
    ("delete", |set, at| drop(set.entries.remove(at))),
    ("duplicate", |set, at| set.entries.insert(at, set.entries[at].clone())),
    ("new", |set, at| {
        let mut entry = Entry::new(1, Draft::from_symbols("####|#@ #|#$ #|#. #|####").unwrap());
        entry.title = Some("New one".into());
        set.entries.insert(at + 1, entry)
    }),
];

/// Returns what went wrong. Saving checks by itself that all reads back as it should.
fn faults_in_editing(bytes: &[u8]) -> Vec<String> {
    let (original, mut faults) = (open(bytes), Vec::new());
    let set = original.collection();
    assert_eq!(original.save(set, None).unwrap(), bytes);
    let (count, packed) = (set.entries.len(), bytes.starts_with(&[0x1f, 0x8b]));
    for at in [0, count / 2, count.max(1) - 1].into_iter().filter(|_| count > 0) {
        let mut edited = set.clone();
        add_wall(&mut edited, at);
        match original.save(&edited, None) {
            Ok(new) => {
                let [gone, come] = difference(bytes, &new);
                let same = |a: &mut dyn Iterator<Item = (&u8, &u8)>| {
                    a.take_while(|it| it.0 == it.1).count()
                };
                let kept = same(&mut bytes.iter().zip(&new))
                    + same(&mut bytes.iter().rev().zip(new.iter().rev()));
                let is_small = gone.len() == 1
                    && come.len() == 1
                    && (packed || bytes.len() <= kept + 2 * gone[0].len());
                faults.extend((!is_small).then(|| format!("wall in {at}: {gone:?} {come:?}")));
            }
            Err(problem) => faults.push(format!("wall in {at}: {problem}")),
        }
        for (name, edit) in EDITS.iter().filter(|_| !set.is_world()) {
            let mut edited = set.clone();
            edit(&mut edited, at);
            let expected = original.holds_moves()
                || original.holds_level_notes()
                || set.format == Some(estiba_formats::Format::Slc);
            match original.save(&edited, None) {
                _ if edited.entries.is_empty() || !expected => {}
                Ok(new) => {
                    // Every other level's first row is where it was, in the same order.
                    let [gone, _] = difference(bytes, &new);
                    let line = |at: usize| {
                        set.entries.get(at).and_then(|it| it.place).map(|it| it.line as usize)
                    };
                    let room = line(at + 1).unwrap_or(lines(bytes).len() + 1)
                        - at.checked_sub(1).and_then(line).unwrap_or(0);
                    let renumbers = set.format == Some(estiba_formats::Format::Js)
                        && edited.entries.len() != count;
                    let is_near = gone.len() <= room || renumbers || gone[0].contains("Max");
                    faults.extend(
                        (!is_near).then(|| format!("{name} in {at}: {} lines", gone.len())),
                    );
                }
                Err(problem) => faults.push(format!("{name} in {at}: {problem}")),
            }
        }
    }
    faults
}

#[test]
fn every_edit_stays_within_its_level() {
    for text in [SOK, XSB, KEYED, BLOCKS, BARE, SLC, SCRIPT, WORLD, MAZE] {
        for text in [text.to_owned(), text.replace('\n', "\r\n"), text.replace('\n', "\r")] {
            assert_eq!(faults_in_editing(text.as_bytes()), [""; 0], "{text}");
        }
    }
    for text in crate::embedded::programs() {
        assert_eq!(faults_in_editing(text.as_bytes()), [""; 0], "{text}");
    }
}

#[test]
#[ignore = "needs folders of real level files, named in ESTIBA_CORPUS"]
fn every_edit_of_a_real_file_stays_within_its_level() {
    let (mut count, mut faults) = (0, Vec::new());
    for folder in env::split_paths(&env::var_os("ESTIBA_CORPUS").unwrap()) {
        for path in fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()) {
            let found = faults_in_editing(&fs::read(&path).unwrap());
            faults.extend(found.into_iter().map(|fault| format!("{}: {fault}\n", path.display())));
            count += 1;
        }
    }
    assert!(count > 0 && faults.is_empty(), "{}", faults.concat());
    println!("{count} files");
}

#[test]
fn an_edited_board_keeps_its_symbols_its_padding_and_its_packing() {
    let with_floor = |level| {
        move |set: &mut Collection| redraw(set, level, |rows| rows.insert(2, "#   #".into()))
    };
    assert_eq!(saved(SOK, |set| add_wall(set, 0)), SOK.replace("#@$-.#", "#@$#.#"));
    assert_eq!(saved(SOK, with_floor(1)), SOK.replace("#.$@#|", "#.$@#|#3-#|"));
    let two_boxes = |set: &mut Collection| redraw(set, 2, |rows| rows[1] = "#+$*#".into());
    assert_eq!(saved(SOK, two_boxes), SOK.replace("#pb.#  ", "#PbB#"));
    let wider = |set: &mut Collection| redraw(set, 0, |rows| rows[3] += "#");
    let padded = SCRIPT
        .replace("  ####|", "  #### |")
        .replace("  #|", "  # |")
        .replace("#@$ .#|", "#@$ .# |");
    assert_eq!(saved(SCRIPT, wider), padded.replace("'######'", "'#######'"));
    let sizes = SLC.replace("Width=\"6\"", "Width=\"7\"");
    assert_eq!(saved(SLC, wider), sizes.replace("<L>######<", "<L>#######<"));
    let quoted = ">  ####\n>###  #\n>#@$ .#\n>######\n";
    assert_eq!(saved(quoted, with_floor(0)), quoted.replace(">#@", ">#   #\n>#@"));
}

#[test]
fn words_are_changed_where_they_stand() {
    let title =
        |level: usize| move |set: &mut Collection| set.entries[level].title = Some("A & B".into());
    assert_eq!(saved(SOK, title(1)), SOK.replace("1984", "A & B"));
    assert_eq!(saved(XSB, title(1)), XSB.replace("Two", "A & B"));
    assert_eq!(saved(BLOCKS, title(1)), BLOCKS.replace("Two", "A & B"));
    assert_eq!(saved(SLC, title(1)), SLC.replace("120", "A &amp; B"));
    assert_eq!(saved(SCRIPT, title(0)), SCRIPT.replace("First", "A &amp; B"));
    let notes = |set: &mut Collection| set.entries[0].notes = "first\nbetween\nsecond".into();
    assert_eq!(saved(BLOCKS, notes), BLOCKS.replace("first\n", "first\nbetween\n"));
    for text in [SOK, XSB, SLC, SCRIPT] {
        assert_eq!(
            saved(text, |set| set.title = Some("Big".into())),
            text.replace("Small Rooms", "Big").replace("Small", "Big")
        );
    }
    for text in [SOK, XSB, KEYED, BLOCKS, BARE, SLC, SCRIPT] {
        let saved = saved(text, |set| {
            [set.title, set.author, set.email] =
                ["Big", "Bo", "bo@example.org"].map(|it| Some(it.into()));
            set.notes = format!("{}\nMore words", set.notes).trim().into();
        });
        assert_eq!(estiba_formats::parse(&saved).unwrap().author.as_deref(), Some("Bo"));
    }
}

#[test]
fn levels_take_their_text_with_them_and_keep_their_labels() {
    let swapped = saved(XSB, |set| set.entries.swap(1, 2));
    assert!(
        swapped.ends_with("; 1\n\n#####\n#@$.#\n#####\n; 3\n\n#####\n#.$@#\n#####\n; 2 'Two'\n"),
        "{swapped}"
    );
    let shorter = saved(SCRIPT, |set| drop(set.entries.remove(1)));
    let expected = SCRIPT.replace("\n\nlet nivel_2 = '#####|#.$@#|#####'", "");
    assert_eq!(shorter, expected.replace("nivel_3", "nivel_2").replace("= 3", "= 2"));
    let fourth = Entry::new(1, Draft::from_symbols("#####|#.$@#|#####").unwrap());
    let longer = saved(XSB, |set| set.entries.push(fourth.clone()));
    assert_eq!(longer, format!("{XSB}\n#####\n#.$@#\n#####\n; 4\n"));
    assert_eq!(
        saved("My notes\n", |set| set.entries.push(fourth.clone())),
        "My notes\n\n1 (no title)\n\n#####\n#.$@#\n#####\n"
    );
}

#[test]
fn a_world_keeps_its_layout_and_its_runs_where_they_are() {
    assert_eq!(saved(WORLD, |set| add_wall(set, 0)), WORLD.replace("#@ $", "#@#$"));
    assert_eq!(
        saved(WORLD, |set| set.entries[0].snapshots.clear()),
        WORLD.replace("solution: 3r\n", "")
    );
    let run =
        |set: &mut Collection| set.entries[2].snapshots.push(Snapshot::new(None, "rr".into()));
    assert_eq!(saved(WORLD, run), format!("{WORLD}\n\nsolution: rr"));
    assert_eq!(
        saved(MAZE, |set| add_wall(set, 1)),
        MAZE.replace("1001\n1111\n1111", "1011\n1111\n1111")
    );
}

#[test]
fn the_encoding_stays_until_new_text_needs_another() {
    let latin = |text: &str| text.chars().map(|it| it as u8).collect::<Vec<u8>>();
    let wide = |text: &str| text.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<u8>>();
    let retitled = |bytes: Vec<u8>, title: &str| {
        let original = open(bytes);
        let mut set = original.collection().clone();
        set.entries[1].title = Some(title.into());
        original.save(&set, None).unwrap()
    };
    let text = SOK.replace("Ana", "Iñés").replace('\n', "\r\n") + "\x1a";
    assert_eq!(retitled(latin(&text), "Año"), latin(&text.replace("1984", "Año")));
    assert_eq!(retitled(latin(&text), "小"), text.replace("1984", "小").into_bytes());
    let gbk = |text: &str| encoding_rs::GBK.encode(text).0.into_owned();
    let chinese = SOK.replace("Ana", "小小的仓库，第一关");
    assert_eq!(retitled(gbk(&chinese), "第二关"), gbk(&chinese.replace("1984", "第二关")));
    let text = format!("\u{feff}{text}");
    assert_eq!(retitled(text.clone().into(), "小"), text.replace("1984", "小").into_bytes());
    assert_eq!(retitled(wide(&text), "小🙂"), wide(&text.replace("1984", "小🙂")));
    assert_eq!(retitled(latin(SLC), "Año"), latin(&SLC.replace("120", "Año")));
    assert_eq!(
        retitled(latin(SLC), "小"),
        SLC.replace("120", "小").replace("ISO-8859-1", "UTF-8").into_bytes()
    );
}

#[test]
fn a_board_in_other_symbols_is_saved_in_them() {
    let text = "One X\n\nXXXXXX\nX&* .X\nXXXXXX\n";
    let options = ReadOptions { encoding: None, symbols: "wall=X,box=*,player=&".parse().unwrap() };
    let original = OriginalFile::read(text.into(), options, None).unwrap();
    let mut set = original.collection().clone();
    add_wall(&mut set, 0);
    assert_eq!(original.save(&set, None).unwrap(), text.replace("* .", "*X.").into_bytes());
}

#[test]
fn what_a_program_has_no_place_for_is_refused() {
    let original = open("level = ['#####', '#@$.#', '#####']\n");
    let mut set = original.collection().clone();
    set.entries[0].title = Some("One".into());
    assert_eq!(original.save(&set, None).unwrap_err().message.key, "edit.only-redraws");
}

#[test]
fn a_new_row_in_a_program_leaves_the_code_of_the_others_alone_or_is_refused() {
    let insert = |set: &mut Collection| redraw(set, 0, |rows| rows.insert(2, "#   #".to_owned()));
    let commented = "a = [\n\"#####\", # top\n\"#@$.#\", # start\n\"#####\", # end\n]\n";
    assert_eq!(saved(commented, insert), commented.replace("start\n", "start\n\"#   #\",\n"));

    let numbered = open("set(m[0], \"#####\");\nset(m[1], \"#@$.#\");\nset(m[2], \"#####\");\n");
    let mut set = numbered.collection().clone();
    insert(&mut set);
    assert_eq!(numbered.save(&set, None).unwrap_err().message.key, "edit.only-redraws");
}

#[test]
fn a_tile_that_the_named_symbols_lack_is_asked_for() {
    let symbols = "wall=1,floor=0,box=2,goal=3,player=4".parse().unwrap();
    let options = ReadOptions { encoding: None, symbols };
    let original = OriginalFile::read(b"111111\n142031\n111111\n".to_vec(), options, None).unwrap();
    let mut set = original.collection().clone();
    redraw(&mut set, 0, |rows| rows[1] = "#@$*.#".to_owned());
    let refusal = original.save(&set, None).unwrap_err().message;
    assert_eq!(refusal.to_string(), "symbols.needed name=box-on-goal");
}

#[test]
fn rows_between_two_slc_levels_belong_to_neither() {
    let text = SLC.replacen("</Level>", "</Level>\n<L>####</L>", 1);
    assert_eq!(open(text.clone()).written_rows(), open(SLC).written_rows());
    assert!(saved(&text, |set| set.entries.reverse()).contains("\n<L>####</L>"));
}
