// One file carries everything between browsers and the terminal.

import { readFileSync } from "node:fs";

import {
  SET,
  WORLD,
  button,
  drop,
  expect,
  open,
  paste,
  press,
  saveDownload,
  test,
} from "./workshop.js";

const SAMPLE = readFileSync("../crates/estiba/tests/frozen/2/backup.json", "utf8");

async function exported(page, workshop) {
  await page.keyboard.press("o");
  await saveDownload(page, button(page, "Export"), workshop.path("browser.json"));
  return workshop.read("browser.json");
}

async function imported(page, text) {
  await drop(page, "backup.json", text);
  await expect(page.locator(".line").first()).toContainText("0 did not replay");
}

/** A page's own bookmark comes first, and lists whose order means nothing may have any. */
function comparable(text) {
  const { levels, files, high_scores, bookmarks, ...rest } = JSON.parse(text);
  const sorted = (list) => list.map((item) => JSON.stringify(item)).sort();
  const marks = bookmarks.filter(([file]) => file !== "blank");
  return { ...rest, lists: [levels, files, high_scores, marks].map(sorted) };
}

/** A page in a browser that has stored nothing. */
async function elsewhere(browser, workshop, origin) {
  workshop.run("publish", workshop.write("blank.txt", "#####\n#.$@#\n#####"), "-o", "blank.html");
  const page = await (await browser.newContext()).newPage();
  await open(page, `${origin}/blank.html`);
  return page;
}

async function playAtRandom(page, seed) {
  const next = (count) => (
    (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0),
    (seed >>> 8) % count
  );
  const key = (name) => () => page.keyboard.press(name);
  const deeds = [
    ..."lurdrrd".split("").map((move) => () => press(page, move)),
    ...["u", "y", "r", "b", "[", "]"].map(key),
    () => press(page, "rr"),
    () => paste(page, "rrddrUruLL"),
    async () => {
      await page.keyboard.press("m");
      if (await page.getByRole("dialog").count()) await page.keyboard.press("Enter");
    },
    () => open(page, page.url()),
  ];
  for (let count = 0; count < 60; count++) await deeds[next(deeds.length)]();
}

for (const seed of [1, 2, 3]) {
  test(`history ${seed} goes through the terminal to another browser`, async ({
    page,
    browser,
    workshop,
  }) => {
    const origin = await workshop.serve();
    workshop.publish(SET);
    await open(page, `${origin}/game.html`);
    await playAtRandom(page, seed);
    await drop(page, "cave.world", WORLD);
    await expect(button(page, "Start")).toBeVisible();
    await press(page, "d");
    await page.keyboard.press("Enter");
    await press(page, "rrr");
    await playAtRandom(page, seed + 10);
    const first = await exported(page, workshop);
    const { levels, high_scores, files } = JSON.parse(first);
    expect([levels.length > 1, high_scores.length, files.length]).toEqual([true, 1, 1]);

    for (let times = 0; times < 2; times++) workshop.run("progress", "import", "browser.json");
    const second = workshop.run("progress", "backup");
    expect(comparable(second)).toEqual(comparable(first));
    const other = await elsewhere(browser, workshop, origin);
    for (let times = 0; times < 2; times++) await imported(other, second);
    expect(comparable(await exported(other, workshop))).toEqual(comparable(first));
  });
}

test("sets, drafts and this site's identity come back, and no other site's", async ({
  browser,
  workshop,
}) => {
  const origin = await workshop.serve();
  const own = SAMPLE.replace("https://example.org", origin);
  const page = await elsewhere(browser, workshop, origin);
  await imported(page, SAMPLE);
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain("0123456789abcdef");
  await open(page, page.url());
  await imported(page, own);
  expect(comparable(await exported(page, workshop))).toEqual(comparable(own));
  await button(page, "Levels").click();
  await expect(button(page, "Tiny 1 of 1 solved")).toBeVisible();
  await page.goto(`${origin}/blank.html?#edit`);
  await expect(page.getByLabel("Title")).toHaveValue("Borrador");
});

test("under play --web a backup is the data folder's", async ({ page, workshop }) => {
  await open(page, (await workshop.playOnWeb()).url);
  await imported(page, SAMPLE);
  const text = await exported(page, workshop);
  expect(text).toEqual(workshop.run("progress", "backup"));
  expect(JSON.parse(text)).toMatchObject({ ...JSON.parse(SAMPLE), bookmarks: expect.anything() });
});

test("a backup that is cut short changes nothing, and says so", async ({ page, workshop }) => {
  await open(page, workshop.publish());
  await drop(page, "backup.json", SAMPLE.slice(0, 900));
  await expect(page.locator(".line")).toContainText("cut short");
  expect(JSON.parse(await exported(page, workshop)).levels).toEqual([]);
});

for (const isGranted of [false, true]) {
  test(`a win asks for lasting storage, here ${isGranted}`, async ({ page, workshop }) => {
    await page.addInitScript((isGranted) => {
      window.asked = 0;
      navigator.storage.persist = () => Promise.resolve(++window.asked > 0 && isGranted);
    }, isGranted);
    workshop.publish();
    await open(page, `${await workshop.serve()}/game.html`);
    const offer = button(page, "Save a backup");
    const isOfferedInList = async () => {
      await page.locator("header .levels").click();
      const count = await page.getByRole("dialog").getByText("Save a backup").count();
      await page.keyboard.press("Escape");
      return count > 0;
    };
    await press(page, "r");
    expect([await page.evaluate(() => window.asked), await isOfferedInList()]).toEqual([0, false]);
    await press(page, "r");
    expect([await page.evaluate(() => window.asked), await isOfferedInList()]).toEqual([
      1,
      !isGranted,
    ]);
    await expect(offer).toHaveCount(Number(!isGranted));
    if (isGranted) return;
    await saveDownload(page, offer, workshop.path("backup.json"));
    expect(await isOfferedInList()).toBe(false);
    await page.keyboard.press("]");
    await press(page, "u");
    expect(await isOfferedInList()).toBe(true);
  });
}
