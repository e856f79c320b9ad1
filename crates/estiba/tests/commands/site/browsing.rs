use serde_json::{Value, json};

use super::test_server::{Site, set};
use crate::test_folder::TestFolder;

#[test]
fn the_catalogue_is_searched_and_paged() {
    let test_folder = TestFolder::new();
    let site = Site::start(&test_folder, "--open");
    assert_eq!(site.titles(""), ["Quayside", "Night Watch", "Gull Haven"]);
    assert_eq!(site.titles("kind=world"), ["Night Watch", "Gull Haven"]);
    let titles: Vec<String> = (1..=30).map(|number| format!("Almacén {number}")).collect();
    titles.iter().for_each(|title| drop(site.add(&set(title))));

    assert_eq!(site.get("/api/v1/sets").json(200)["sets"].as_array().unwrap().len(), 24);
    assert_eq!(site.titles("q=ALMACEN"), Vec::from_iter(titles.into_iter().rev()));
    assert_eq!(site.titles("q=ana+17"), ["Almacén 17"]);
    assert_eq!(site.titles("q=aysi"), ["Quayside"]);
    for nothing in ["%25", "_", "%22+OR+%22", "a%00z*", "quayside&kind=world"] {
        assert_eq!(site.titles(&format!("q={nothing}")), [] as [Value; 0], "{nothing}");
    }
    site.get("/?q=almacen").assert_has(200, "rel=\"next\" href=\"?q=almacen&amp;after=10\"");
    site.get("/?q=zzz&lang=es").assert_has(200, "Ninguna colección");
    site.get("/api/v1/sets?after=x").assert_has(400, "after");
    site.request("PATCH /api/v1/sets", &[], &[]).assert_has(405, "bad-request");
}

#[test]
fn every_download_reads_back_as_the_same_levels() {
    let test_folder = TestFolder::new();
    let site = Site::start(&test_folder, "");
    let boxes = ["sok", "xsb", "slc", "js", "rle", "link"].map(|format| ("starter", format));
    for (id, format) in boxes.into_iter().chain([("night-watch", "world")]) {
        test_folder.write("set", site.get(&format!("/sets/{id}/download/{format}")).text);
        let ids = site.listed(&format!("/api/v1/sets/{id}/levels"), "levels", "id");
        test_folder.expect("list set", 0, ids.iter().map(|id| json!({ "id": id })).collect());
    }
    site.get("/sets/night-watch/download/dat").assert_has(200, "111");
    site.get("/sets/night-watch/download/slc").assert_has(404, "no such page");
}

#[test]
fn static_files_are_compressed_and_cached() {
    let test_folder = TestFolder::new();
    let site = Site::start(&test_folder, "");
    let page = site.get("/play/starter").text;
    let script = page.split("src=\"").nth(1).unwrap().split('"').next().unwrap();
    let request = |header| site.request(&format!("GET {script}"), &[header], &[]);
    let (plain, packed) =
        (request(("accept-encoding", "gzip;q=0")), request(("accept-encoding", "br, gzip")));
    assert_eq!([&plain, &packed].map(|reply| reply.header("content-encoding")), ["", "gzip"]);
    assert!(packed.header("content-length").parse::<usize>().unwrap() < plain.text.len());
    assert!(plain.header("cache-control").contains("immutable"));
    assert_eq!(request(("if-none-match", plain.header("etag"))).status, 304);
}
