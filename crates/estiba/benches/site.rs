//! A bounded load run against `estiba serve` on this computer: `cargo bench --bench site`.
//!
//! Requests are sent on a fixed schedule, and each is timed from when it was due, so a slow answer
//! also counts against those that it holds up.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use serde_json::{Value, json};
use ureq::Agent;

const SETS: usize = 10_000;
const LEVELS_IN_A_SET: usize = 10;
const PLAYERS: usize = 1_000;
const SECONDS: usize = 20;
/// For each kind of request.
const CONNECTIONS: usize = 16;
const WORDS: [&str; 8] =
    ["harbour", "garden", "cellar", "attic", "market", "mill", "yard", "tower"];

struct Site {
    process: Child,
    url: String,
}

impl Drop for Site {
    fn drop(&mut self) {
        drop(self.process.kill());
        drop(self.process.wait());
    }
}

/// One connection.
struct Client<'a>(Agent, &'a str);

impl Client<'_> {
    fn get(&self, path: &str) -> Option<String> {
        self.0.get(format!("{}{path}", self.1)).call().ok()?.body_mut().read_to_string().ok()
    }

    fn post(&self, path: &str, kind: &str, token: &str, body: &str) -> Option<Value> {
        let request = self.0.post(format!("{}{path}", self.1)).content_type(kind);
        let mut answer =
            request.header("authorization", format!("Bearer {token}")).send(body).ok()?;
        serde_json::from_str(&answer.body_mut().read_to_string().ok()?).ok()
    }

    fn post_json(&self, path: &str, token: &str, fields: Value) -> Option<Value> {
        self.post(path, "application/json", token, &fields.to_string())
    }
}

impl Site {
    /// Shares the numbers below `count` among the connections, and returns the results in order.
    fn for_each<T: Send>(&self, count: usize, job: impl Fn(&Client, usize) -> T + Sync) -> Vec<T> {
        let share = |first: usize| {
            let config =
                Agent::config_builder().proxy(None).timeout_global(Some(Duration::from_secs(10)));
            let client = Client(config.build().into(), &self.url);
            Vec::from_iter((first..count).step_by(CONNECTIONS).map(|it| (it, job(&client, it))))
        };
        let mut results: Vec<_> = thread::scope(|scope| {
            let threads =
                Vec::from_iter((0..CONNECTIONS).map(|first| scope.spawn(move || share(first))));
            threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect()
        });
        results.sort_by_key(|(number, _)| *number);
        results.into_iter().map(|(_, result)| result).collect()
    }

    /// Prints a row of the table. What is not sent within twice the time counts as an error.
    fn load(&self, name: &str, rate: usize, request: impl Fn(&Client, usize) -> bool + Sync) {
        let start = Instant::now();
        let mut answers = self.for_each(rate * SECONDS, |client, number| {
            let due = start + Duration::from_secs(number as u64) / rate as u32;
            thread::sleep(due.saturating_duration_since(Instant::now()));
            let is_right =
                start.elapsed().as_secs() < 2 * SECONDS as u64 && request(client, number);
            (due.elapsed(), is_right)
        });
        let errors = answers.iter().filter(|(_, is_right)| !is_right).count();
        let achieved = (answers.len() - errors) as f64 / start.elapsed().as_secs_f64();
        answers.sort();
        let [median, most, worst] =
            [50, 99, 100].map(|share| answers[(answers.len() - 1) * share / 100].0);
        println!(
            "| {name} | {rate} | {achieved:.0} | {median:.1?} | {most:.1?} | {worst:.1?} | {errors} |"
        );
    }
}

/// A board of 20 × 14 whose walls spell its number, with five boxes that are each pushed 14 times.
fn board(number: usize) -> String {
    let walls: String = (0..18).map(|bit| if number >> bit & 1 == 1 { '#' } else { '-' }).collect();
    format!("20#|#@17-#|5(#-$13-.2-#|#18-#|)#{walls}#|20#")
}

/// 135 moves, after `detours` steps down and up again.
fn solution(detours: usize) -> String {
    "du".repeat(detours) + &format!("d{}{}d", "R".repeat(14), "l".repeat(14)).repeat(5)
}

/// Spreads consecutive numbers over all the sets.
fn scattered(number: usize) -> usize {
    number * 7_919 % SETS
}

/// Returns the identity of the set's first level.
fn add_set(client: &Client, number: usize) -> Option<String> {
    let level = |index| {
        format!("{}\n\nSolution\n{}\n\n", board(number * LEVELS_IN_A_SET + index), solution(0))
    };
    let levels: String = (0..LEVELS_IN_A_SET).map(level).collect();
    let title = format!("The {} {number}", WORDS[number % WORDS.len()]);
    let body = format!(
        "--B\r\nContent-Disposition: form-data; name=\"levels\"\r\n\r\n\
         Collection: {title}\nAuthor: Author {}\n\n{levels}\r\n--B--\r\n",
        number % 500
    );
    let set = client.post("/api/v1/sets", "multipart/form-data; boundary=B", "", &body)?;
    let listed = client.get(&format!("/api/v1/sets/{}/levels", set["id"].as_str()?))?;
    Some(serde_json::from_str::<Value>(&listed).ok()?["levels"][0]["id"].as_str()?.to_owned())
}

fn read_catalogue(client: &Client, number: usize) -> bool {
    let path = match number % 4 {
        0 => "/".to_owned(),
        1 => format!("/api/v1/sets?after={}", scattered(number) + 5),
        2 => format!("/api/v1/sets?q={}", WORDS[number / 4 % WORDS.len()]),
        _ => format!("/api/v1/sets?q={}", 100 + scattered(number) % (SETS - 100)),
    };
    client.get(&path).is_some_and(|list| list.contains("Author "))
}

fn main() {
    // Not the system's temporary folder, which may be in memory.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let mut process = Command::new(env!("CARGO_BIN_EXE_estiba"))
        .args(["serve", "--listen", "127.0.0.1:0", "--open", "--no-rate-limits", "--data", "data"])
        .current_dir(&folder)
        .env("ESTIBA_ADMIN_TOKEN", estiba_site::random_token())
        .stdout(Stdio::piped())
        .stderr(fs::File::create(folder.path().join("log")).unwrap())
        .spawn()
        .unwrap();
    let mut line = String::new();
    BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    let site = Site { url: line.trim().replace("listening on ", ""), process };

    let start = Instant::now();
    let levels =
        site.for_each(SETS, |client, number| add_set(client, number).expect("a stored set"));
    println!("{SETS} sets were submitted in {:.1?}.", start.elapsed());
    let players = site.for_each(PLAYERS, |client, number| {
        let player =
            client.post_json("/api/v1/players", "", json!({ "nickname": format!("P{number}") }));
        player.unwrap()["token"].as_str().unwrap().to_owned()
    });
    // No level is played twice, so every score is written.
    let play = |client: &Client, number: usize| {
        let path = format!("/api/v1/levels/{}/scores", levels[scattered(number)]);
        let moves = json!({ "solution": solution(2) });
        let answer = client.post_json(&path, &players[number % PLAYERS], moves);
        answer.is_some_and(|score| score["improved"] == true && score["pushes"] == 70)
    };

    println!("| Requests | Sent a second | Answered a second | Median | 99% | Worst | Errors |");
    thread::scope(|scope| {
        scope.spawn(|| site.load("catalogue", 2_000, read_catalogue));
        site.load("scores", 500, play);
    });
    // Only Linux tells the peak of a process's memory.
    let status = fs::read_to_string(format!("/proc/{}/status", site.process.id()));
    status
        .iter()
        .flat_map(|it| it.lines())
        .filter(|it| it.starts_with("VmHWM"))
        .for_each(|it| println!("{it}"));
    let stored = fs::metadata(estiba_site::database_path(&folder.path().join("data"))).unwrap();
    println!("The database has {} MB.", stored.len() / 1_000_000);
}
