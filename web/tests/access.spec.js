import {
  PHONE,
  WORLD,
  button,
  drop,
  expect,
  expectNoSeriousFinding,
  open,
  press,
  test,
} from "./workshop.js";

for (const [colorScheme, device] of [
  ["light", {}],
  ["dark", PHONE],
]) {
  test.describe(`in the ${colorScheme} theme`, () => {
    test.use({ colorScheme, reducedMotion: "reduce", ...device });

    test("axe finds nothing serious on any screen", async ({ page, workshop }) => {
      await open(page, workshop.publish(undefined, "--keep-solutions"));
      await press(page, "r");
      await expectNoSeriousFinding(page, "playing");
      for (const key of ["Escape", "o", "?", "Enter", "m", "g", "v"]) {
        await page.keyboard.press(key);
        await expect(page.getByRole("dialog")).toBeVisible();
        await expectNoSeriousFinding(page, key);
        await page.keyboard.press("Escape");
      }
      for (const name of ["More", "Share, save or embed"]) {
        await button(page, name).last().click();
        await expectNoSeriousFinding(page, name);
      }
      await page.keyboard.press("Escape");
      await press(page, "r");
      await expectNoSeriousFinding(page, "won");
      await page.keyboard.press("p");
      await expectNoSeriousFinding(page, "replay");
      await drop(page, "cave.world", WORLD.replace("#@$X#", "#@$Z#"));
      await expect(page.getByRole("dialog")).toContainText("Problems");
      await expectNoSeriousFinding(page, "problems");
      await page.keyboard.press("Escape");
      await expectNoSeriousFinding(page, "world");
      await open(page, workshop.publish(undefined, "--light"));
      await expectNoSeriousFinding(page, "light player");
    });
  });
}

test("moves are announced, and a cursor reads out squares and plays", async ({
  page,
  workshop,
}) => {
  const board = await open(page, workshop.publish());
  const voice = board.getByRole("status");
  await expect(board).toHaveAccessibleName("Game board. Corridor, Two rooms, Level 1/2.");
  await press(page, "u");
  await expect(voice).toHaveText("blocked");
  await press(page, "r");
  await expect(voice).toHaveText("box moved, column 4, row 2, you, column 3, row 2");
  await page.keyboard.press("q");
  await press(page, "r");
  await expect(voice).toHaveText("box, column 4, row 2");
  await page.keyboard.press("Enter");
  await press(page, "r");
  await expect(voice).toHaveText("goal, the picked box can come here, column 5, row 2");
  await page.keyboard.press("Enter");
  await expect(voice).toContainText("Solved in 2 moves and 2 pushes!");

  await open(page, workshop.publish(WORLD));
  await page.keyboard.press("Enter");
  await page.keyboard.press("q");
  await press(page, "d");
  await expect(voice).toHaveText("harmful, column 2, row 3");
});

test("Tab is not trapped by the board", async ({ page, workshop }) => {
  const board = await open(page, workshop.publish());
  await press(page, "r");
  await page.keyboard.press("Tab");
  await expect(button(page, "Undo")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(board).toHaveAttribute("data-moves", "0");
});

test.describe("in a Spanish browser", () => {
  test.use({ locale: "es-MX" });

  test("the page speaks Spanish until told otherwise", async ({ page, workshop }) => {
    await open(page, workshop.publish());
    await expect(page.locator("html")).toHaveAttribute("lang", "es");
    await button(page, "Opciones").click();
    await page.getByLabel("Tema").selectOption("dark");
    await page.getByLabel("Idioma").selectOption("en");
    await page.reload();
    await expect(button(page, "Undo")).toBeVisible();
    await expect(page.locator("html")).toHaveCSS("background-color", "rgb(19, 26, 34)");
  });
});
