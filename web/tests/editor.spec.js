import { existsSync, readdirSync, rmSync } from "node:fs";

import { at, drag, edit, paint, save, text, verdict } from "./editing.js";
import {
  PHONE,
  SET,
  WORLD,
  button,
  drop,
  expect,
  expectNoSeriousFinding,
  open,
  paste,
  press,
  saveDownload,
  test,
  touch,
} from "./workshop.js";

const NOTED = `Collection: Años de carga
Author: Ana Muñoz

Hecha en Cádiz.
License: CC0-1.0

Pasillo

######
#@$ .#
######
Author: Íñigo

Una nota «con acentos».
Difficulty: fácil

Solution 2/2
RR

Solver: a mano

Saved game: a medias
R
`;

test("a level is drawn, turns solvable, is play-tested and saved, and passes the check", async ({
  page,
  workshop,
}) => {
  await edit(page, workshop, "new.sok");
  await button(page, "Rectangle").click();
  await drag(page, [2, 2], [8, 6]);
  await button(page, "Pencil").click();
  await paint(page, "goal", [6, 4]);
  await paint(page, "box", [3, 3]);
  await expect(verdict(page)).toHaveText("Not playable yet");
  await paint(page, "player", [3, 4]);
  await expect(verdict(page)).toHaveText("Unsolvable");
  await expect(page.locator(".verdict")).toContainText("1 marked box can never reach a goal");
  await paint(page, "eraser", [3, 3]);
  await paint(page, "box", [4, 4]);
  await expect(verdict(page)).toHaveText("Solvable");
  await expect(page.locator(".verdict")).toContainText("2 moves, 2 pushes");

  await button(page, "Play-test").click();
  await press(page, "udrr");
  await expect(page.locator(".stored")).toContainText("4 moves, 2 pushes");
  await page.keyboard.press("Escape");
  await save(page);
  expect(workshop.records("check", "--solve", "new.sok")).toMatchObject([
    { valid: true, proof: "solution" },
  ]);
  expect(workshop.records("list", "new.sok")[0].rows[2]).toBe("#@$ . #");
});

test("the worker proves what no single square shows", async ({ page, workshop }) => {
  workshop.write("a.xsb", "########\n#..$ $@#\n########\n");
  await edit(page, workshop, "a.xsb");
  await expect(verdict(page)).toHaveText("Unsolvable");
  await expect(page.locator(".verdict")).toContainText("Every position was tried or ruled out");
});

test("opening and saving a SOK file loses nothing, and an edit keeps the solution it breaks", async ({
  page,
  workshop,
}) => {
  workshop.write("a.sok", NOTED);
  await edit(page, workshop, "a.sok");
  await save(page);
  expect(workshop.read("a.sok")).toBe(NOTED);

  await drag(page, [5, 4]);
  await expect(page.locator(".verdict")).toContainText("no longer fits the board");
  await save(page);
  expect(workshop.read("a.sok")).toBe(NOTED.replace("#@$ .#", "#@$#.#"));
});

test("the keyboard paints, the text view follows both ways, and a draft survives a reload", async ({
  page,
  workshop,
}) => {
  await page.goto(`${workshop.publish()}#edit`);
  await expect(verdict(page)).toHaveText("Not playable yet");
  for (const key of ["@", "ArrowRight", "$", "ArrowRight", "."]) await page.keyboard.press(key);
  await expect(page.locator(".surface").getByRole("status")).toHaveText("goal, column 8, row 5");
  await button(page, "Wall in").click();
  await page.getByText("Text view").click();
  await expect(text(page)).toHaveValue("#####\n#@$.#\n#####\n");
  await text(page).fill("######\n#@$x.#\n######");
  await expect(page.getByText("Line 2, column 4")).toBeVisible();
  await text(page).fill("######\n#@$ .#\n######");
  await expect(page.locator(".verdict")).toContainText("2 moves, 2 pushes");
  await page.reload();
  await expect(text(page)).toHaveValue("######\n#@$ .#\n######\n");
});

test("boxes are placed by pulling, and a piece is copied and pasted", async ({
  page,
  workshop,
}) => {
  workshop.write("a.sok", "#######\n#.@   #\n#######\n");
  await edit(page, workshop, "a.sok");
  await button(page, "Pull boxes").click();
  await press(page, "rr");
  await button(page, "Start from here").click();
  await expect(text(page)).toHaveValue("#######\n#. $@ #\n#######\n");
  await expect(page.locator(".stored")).toContainText("2 moves, 2 pushes");

  await button(page, "Select and move").click();
  await drag(page, [2, 3], [3, 4]);
  await button(page, "Copy").click();
  await drag(page, [4, 6]);
  await paste(page, "#\n#");
  await expect(text(page)).toHaveValue("#######\n#. $@ #\n#######\n  #\n  #\n");
  await button(page, "Trim").click();
  await button(page, "Paste").click();
  await expect(text(page)).toHaveValue("#######\n#. $@ #\n#######\n");
});

test("a JavaScript set keeps its solutions in a companion, and outside changes are noticed", async ({
  page,
  workshop,
}) => {
  workshop.write("set.txt", SET);
  workshop.run("convert", "set.txt", "-o", "niveles_a.js");
  await edit(page, workshop, "niveles_a.js");
  await button(page, "Set").click();
  await button(page, "Solve all").click();
  await expect(page.getByRole("dialog")).toContainText("2 of 2 levels have a solution.");
  await button(page, "Move it later").click();
  await button(page, "Close").click();
  await save(page);
  expect(readdirSync(workshop.folder).sort()).toEqual([
    "home",
    "niveles_a.js",
    "niveles_a.js.sok",
    "set.txt",
  ]);
  const checked = workshop.records("check", "niveles_a.js", "--solutions", "niveles_a.js.sok");
  expect(checked.map((it) => [it.title, it.proof])).toEqual([
    ["Yard", "solution"],
    ["Corridor", "solution"],
  ]);

  const change = (from, to) =>
    workshop.write("niveles_a.js", workshop.read("niveles_a.js").replace(from, to));
  change("Corridor", "Pasillo");
  await expect(page.getByRole("heading", { name: "Pasillo" })).toBeVisible();
  await expect(page.locator(".stored")).toContainText("2 moves, 2 pushes");

  await page.getByLabel("Title").fill("Mine");
  change("Pasillo", "Theirs");
  await button(page, "Save").click();
  await expect(
    page.getByRole("alert").filter({ hasText: "changed by another program" }),
  ).toBeVisible();
  expect(workshop.read("niveles_a.js")).toContain("Theirs");
  await page.reload();
  await button(page, "Save mine over it").click();
  await expect(page.getByText("Saved to")).toBeVisible();
  expect(workshop.read("niveles_a.js")).toContain("Mine");
});

test("a set is imported, credited, and exported with its lUrD list and as a page", async ({
  page,
  workshop,
}) => {
  await open(page, workshop.publish());
  await button(page, "Editor").click();
  await button(page, "New Sokoban set").click();
  await drop(page, "a.sok", NOTED);
  await expect(page.getByText("a.sok: 1 level added.")).toBeVisible();
  await button(page, "Set").click();
  await expect(page.getByLabel("Licence")).toHaveValue("CC0-1.0");
  await page.getByLabel("Title of the set").fill("Grúa");
  await button(page, "Close").click();
  await button(page, "Export").click();
  await page.getByLabel("Format").selectOption("js");
  page.on("download", (file) => file.saveAs(workshop.path(file.suggestedFilename())));
  await button(page, "Download").click();
  await expect
    .poll(() => ["niveles_Grua.js", "Grua-lurd.txt"].every((it) => existsSync(workshop.path(it))))
    .toBe(true);
  await saveDownload(page, button(page, "Playable page"), workshop.path("out.html"));
  expect(
    workshop.records("check", "niveles_Grua.js", "--solutions", "Grua-lurd.txt"),
  ).toMatchObject([{ proof: "solution" }]);
  await open(page, workshop.url("out.html"));
  await expect(page.getByText("Grúa").first()).toBeVisible();
});

test("a world is painted from its legend, and keeps its comments", async ({ page, workshop }) => {
  const world = WORLD.replace("[level]", "; The first one.\n[level]");
  workshop.write("a.world", world);
  await edit(page, workshop, "a.world");
  await paint(page, "harmful", [5, 3]);
  await expect(page.locator(".verdict")).toContainText("5 moves");
  await button(page, "Play-test").click();
  await press(page, "rdrru");
  await expect(page.locator(".stored")).toContainText("5 moves");
  await save(page);
  expect(workshop.read("a.world")).toContain("\n\n; The first one.\n[level]\n######\n#@$^X#\n");
  expect(workshop.records("check", "a.world")[0].proof).toBe("solution");
});

test("a win in the player is shortened", async ({ page, workshop }) => {
  await open(page, workshop.publish("#######\n#     #\n#@$ . #\n#######"));
  await press(page, "ududrr");
  await button(page, "Shorten").click();
  await expect(page.locator(".line")).toContainText("It can be done in 2 moves");
});

test.describe("on a phone", () => {
  test.use({ ...PHONE, reducedMotion: "reduce" });

  test("a finger paints, two do not, and axe finds nothing serious", async ({ page, workshop }) => {
    await page.goto(`${workshop.publish()}#edit`);
    await expect(verdict(page)).toBeVisible();
    await touch(page, [[await at(page, 3, 3)], [await at(page, 6, 3)]]);
    const pair = [await at(page, 3, 5), await at(page, 6, 5)];
    await touch(page, [pair.slice(0, 1), pair]);
    await expect(text(page)).toHaveValue("####\n");
    for (const name of [undefined, "Set", "Export"]) {
      if (name) await button(page, name).click();
      await expectNoSeriousFinding(page, name);
      await page.keyboard.press("Escape");
    }
  });
});

test("two tabs keep their own unsaved changes, and a deleted file can be saved again", async ({
  page,
  context,
  workshop,
}) => {
  workshop.write("a.sok", NOTED);
  await edit(page, workshop, "a.sok");
  const other = await context.newPage();
  await other.goto(page.url());
  await page.getByLabel("Title").fill("First");
  await other.getByLabel("Title").fill("Second");
  await other.reload();
  await page.reload();
  await expect(other.getByLabel("Title")).toHaveValue("Second");
  await expect(page.getByLabel("Title")).toHaveValue("First");
  await save(page);
  rmSync(workshop.path("a.sok"));
  await button(page, "Save mine over it").click();
  await expect(page.getByText("Saved to")).toBeVisible();
  expect(workshop.read("a.sok")).toBe(NOTED.replace("Pasillo", "First"));
});
