//! The program's side of `estiba edit`: the file, the drafts and the address.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::local_server::LocalServer;
use crate::test_folder::{BEND, TestFolder, WEST};

fn get(server: &LocalServer, path: &str) -> Value {
    serde_json::from_str(&server.ask(&format!("GET {path}"), "").1).unwrap()
}

#[test]
fn the_editor_saves_only_over_what_it_has_seen() {
    let test_folder = TestFolder::new();
    test_folder.write("a.xsb", WEST);
    let server = LocalServer::start(&test_folder, "edit a.xsb");
    for request in [
        "GET /file",
        "PUT /file",
        "GET /file/version",
        "GET /drafts",
        "PUT /drafts/a",
        "DELETE /drafts/a",
    ] {
        server.assert_is_guarded(request);
    }
    let version = get(&server, "/file")["version"].clone();
    let save = |text: &str| {
        server
            .ask(
                "PUT /file",
                &json!({"bytes": BASE64_STANDARD.encode(text), "version": version}).to_string(),
            )
            .0
    };
    assert_eq!([save(BEND), save(WEST)], [200, 409]);
    assert_eq!(test_folder.read("a.xsb"), BEND);
    std::fs::remove_file(test_folder.path("a.xsb")).unwrap();
    assert_eq!(get(&server, "/file")["key"], "edit.gone");
}

#[test]
fn the_editor_refuses_only_what_it_could_not_save() {
    let test_folder = TestFolder::with(WEST);
    test_folder.run("seal set -o set.pack");
    test_folder.write("picture", b"\0\0\0\x01\x02");
    for (file, cause) in [
        ("set.pack", "estiba unseal"),
        ("picture", "not a text file"),
        ("-", "needs a file"),
        ("no/where.sok", "folder"),
    ] {
        let answer = test_folder.run(&format!("edit {file} --no-open"));
        assert!(answer.exit == 2 && answer.err.contains(cause), "{answer:?}");
    }
    for text in
        ["######\n#@$?.#\n######\n", "estiba world 1\nZ = slipery\n[level]\n@X\n", "Only notes\n"]
    {
        test_folder.write("flawed", text);
        let server = LocalServer::start(&test_folder, "edit flawed");
        assert_eq!(get(&server, "/file")["contents"]["bytes"], BASE64_STANDARD.encode(text));
    }
}

#[test]
fn drafts_and_the_token_belong_to_a_files_full_path() {
    let test_folder = TestFolder::new();
    test_folder.write("a/levels.sok", WEST);
    test_folder.write("b/levels.sok", WEST);
    let path = test_folder.path("a/levels.sok").canonicalize().unwrap();
    let (own, loose) = (json!({"path": path, "set": "own"}), json!({"set": "loose"}));
    let first = LocalServer::start(&test_folder, "edit a/levels.sok");
    assert_eq!(first.ask("PUT /drafts/own", &own.to_string()).0, 200);
    assert_eq!(first.ask("PUT /drafts/loose", &loose.to_string()).0, 200);
    assert_eq!(first.ask("PUT /drafts/..%2Fout", &loose.to_string()).0, 500);
    let token = first.token.clone();
    drop(first);

    let other = LocalServer::start(&test_folder, "edit b/levels.sok");
    assert_eq!(get(&other, "/drafts"), json!({"loose": loose}));
    assert_eq!(other.ask("PUT /drafts/own", &own.to_string()).0, 500);
    assert_ne!(other.token, token);
    let again = LocalServer::start(&test_folder, "edit b/../a/levels.sok --port 0");
    assert_eq!(
        (get(&again, "/drafts"), &again.token),
        (json!({"loose": loose, "own": own}), &token)
    );
    again.ask("DELETE /drafts/own", "");
    assert_eq!(get(&again, "/drafts"), json!({"loose": loose}));
}
