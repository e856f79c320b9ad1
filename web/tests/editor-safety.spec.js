// The editor never loses a drawing.

import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync } from "node:fs";

import { drag, edit, save, text, verdict } from "./editing.js";
import { SET, WORLD, button, drop, expect, open, paste, press, test } from "./workshop.js";

const ROOM = "######\n#@$ .#\n######\n";
const WALLED = ROOM.replace("$ ", "$#");
const OTHER = "Uno\n\nXXXXXX\nX&* .X\nXXXXXX\n";

async function interrupt({ child }) {
  child.kill("SIGINT");
  await once(child, "exit");
}

function draftsIn(workshop) {
  const files = readdirSync(workshop.path("home"), { recursive: true });
  return files.filter((name) => name.endsWith(".json")).length;
}

async function nameSymbols(page) {
  await button(page, "Name its symbols").click();
  await expect(page.locator(".sample")).toContainText("X&* .X");
  for (const [tile, symbol] of Object.entries({ Wall: "X", Box: "*", Player: "&" }))
    await page.getByLabel(tile, { exact: true }).fill(symbol);
  await button(page, "Read the file").click();
}

for (const file of [["a/levels.sok"], []]) {
  test(`unsaved work is offered at the next start, in any browser: ${file}`, async ({
    page,
    browser,
    workshop,
  }) => {
    for (const folder of ["a", "b"]) {
      mkdirSync(workshop.path(folder));
      workshop.write(`${folder}/levels.sok`, ROOM);
    }
    const first = await workshop.start("edit", ...file);
    await page.goto(first.url);
    await page.getByText("Text view").click();
    await text(page).fill(WALLED);
    await expect.poll(() => draftsIn(workshop)).toBe(1);
    await interrupt(first);

    const port = new URL(first.url).port;
    const other = await workshop.start("edit", "b/levels.sok", "--port", port);
    await page.goto(other.url);
    await expect(text(page)).toHaveValue(ROOM);
    await expect(page.getByRole("dialog")).toHaveCount(0);
    await interrupt(other);

    const fresh = await browser.newPage();
    await fresh.goto((await workshop.start("edit", ...file)).url);
    await button(fresh, "Open").click();
    await expect(text(fresh)).toHaveValue(WALLED);
    if (file.length > 0) {
      await save(fresh);
      expect([workshop.read("a/levels.sok"), workshop.read("b/levels.sok")]).toEqual([
        WALLED,
        ROOM,
      ]);
      await expect.poll(() => draftsIn(workshop)).toBe(0);
    }
    await fresh.close();
  });
}

test("a tab that was left open goes on when the program is back", async ({ page, workshop }) => {
  workshop.write("a.sok", ROOM);
  const first = await workshop.start("edit", "a.sok");
  await page.goto(first.url);
  await expect(verdict(page)).toHaveText("Solvable");
  await interrupt(first);
  await drag(page, [5, 4]);
  await expect(page.getByText("Estiba is not running")).toBeVisible();
  expect((await workshop.start("edit", "a.sok")).url).toBe(first.url);
  await expect(page.getByText("Connected again")).toBeVisible();
  expect(draftsIn(workshop)).toBe(1);
  await save(page);
  expect(workshop.read("a.sok")).toBe(WALLED);
});

test("a draft that version 1 left in the browser moves to the data folder", async ({
  page,
  workshop,
}) => {
  const { url } = await workshop.start("edit");
  await page.goto(new URL("/play", url).href);
  const items = JSON.parse(readFileSync("tests/frozen/storage-1.json", "utf8"));
  await page.evaluate((items) => Object.assign(localStorage, items), items);
  await page.goto(url);
  await button(page, "Open").click();
  await expect(page.getByLabel("Title")).toHaveValue("Borrador");
  await expect.poll(() => draftsIn(workshop)).toBe(1);
});

test("a mistake in a legend is shown as it is typed, saved, and shown again", async ({
  page,
  workshop,
}) => {
  workshop.write("a.world", WORLD);
  await edit(page, workshop, "a.world");
  await button(page, "Set").click();
  const legend = page.getByLabel("Settings and legend");
  await legend.fill(`${await legend.inputValue()}Z = slipery\n`);
  const mistake = page.getByRole("button", { name: /Line 7, column 5.*slippery/ });
  await mistake.click();
  expect(await legend.evaluate((it) => it.value.slice(it.selectionStart, it.selectionEnd))).toBe(
    "slipery",
  );
  const { width, height } = await legend.boundingBox();
  expect(Math.min(width, 2 * height)).toBeGreaterThan(600);
  await button(page, "Close").click();
  await save(page);
  expect(workshop.read("a.world")).toBe(WORLD.replace("harmful\n", "harmful\nZ = slipery\n"));
  await page.reload();
  await expect(verdict(page)).toHaveText("Not playable yet");
  await button(page, "Set").click();
  await expect(mistake).toBeInViewport();
});

test("a bad character stops a save, and a refused export names the level", async ({
  page,
  workshop,
}) => {
  workshop.write("a.sok", SET);
  await edit(page, workshop, "a.sok");
  await page.getByText("Text view").click();
  await text(page).fill(ROOM.replace(" ", "x"));
  await button(page, "Next level").click();
  await button(page, "Save").click();
  await expect(page.getByText("Level 1: its text has a mistake")).toBeVisible();
  expect(workshop.read("a.sok")).toBe(SET);
  await button(page, "Show the level").click();
  await expect(text(page)).toHaveValue(ROOM.replace(" ", "x"));
  await text(page).fill(ROOM.replace("@", " "));
  await button(page, "Export").click();
  await button(page, "Playable page").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText(
    "Level 1: there is no player",
  );
});

test("a link to a level opens, and gives no token away", async ({ page, context, workshop }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  workshop.write("a.sok", SET);
  await edit(page, workshop, "a.sok");
  await button(page, "Export").click();
  await button(page, "Link to this level").click();
  await expect(page.locator(".done")).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(link).not.toContain("token");
  const board = await open(page, link);
  await press(page, "rr");
  await expect(board).toHaveAttribute("data-state", "solved");
});

test("the Set window undoes and redoes, shows whole titles, and outlasts a drag out of it", async ({
  page,
  workshop,
}) => {
  workshop.write(
    "a.sok",
    SET.replace("Yard", "A yard with a title that is far too long for one line"),
  );
  await edit(page, workshop, "a.sok");
  await button(page, "Set").click();
  const cards = page.locator(".cards button");
  await expect(cards.last()).toContainText("one line");
  const isCut = (all) =>
    all.some((it) => it.scrollWidth > it.clientWidth || it.scrollHeight > it.clientHeight + 1);
  expect(await page.locator(".cards :is(button, b, small)").evaluateAll(isCut)).toBe(false);
  await button(page, "Delete it").click();
  for (const [keys, count] of [
    ["Control+z", 2],
    ["Control+Shift+z", 1],
    ["Control+z", 2],
  ]) {
    await page.keyboard.press(keys);
    await expect(cards).toHaveCount(count);
  }
  await page.getByRole("dialog").getByRole("button", { name: "Redo" }).click();
  await expect(cards).toHaveCount(1);

  await page.getByLabel("Title of the set").hover();
  await page.mouse.down();
  await page.mouse.move(2, 2, { steps: 3 });
  await page.mouse.up();
  await expect(page.getByRole("dialog")).toBeVisible();
  await page.mouse.click(2, 2);
  await expect(page.getByRole("dialog")).toHaveCount(0);
});

test("the player and the editor ask for the symbols of another alphabet", async ({
  page,
  workshop,
}) => {
  const board = await open(page, workshop.publish());
  await paste(page, OTHER);
  await expect(button(page, "Name its symbols")).toBeVisible();
  await drop(page, "other.txt", OTHER);
  await nameSymbols(page);
  await expect(page.getByRole("heading", { name: "Uno" })).toBeVisible();
  await page.reload();
  await expect(page.getByRole("heading", { name: "Uno" })).toBeVisible();
  await press(page, "rr");
  await expect(board).toHaveAttribute("data-state", "solved");

  workshop.write("other.txt", OTHER);
  await edit(page, workshop, "other.txt");
  await nameSymbols(page);
  await expect(verdict(page)).toHaveText("Solvable");
  await drag(page, [5, 4]);
  await save(page);
  expect(workshop.read("other.txt")).toBe(OTHER.replace("* ", "*X"));
});
