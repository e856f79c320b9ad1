import {
  PHONE,
  YARD_SOLUTION,
  button,
  colourOf,
  expect,
  middleOf,
  open,
  press,
  test,
  touch,
} from "./workshop.js";

test("a first visit opens the first level with the focus, and keys solve it", async ({
  page,
  workshop,
}) => {
  const board = await open(page, workshop.publish());
  await expect(board).toBeFocused();
  await expect(board).toHaveAttribute("data-level", "1");
  await page.evaluate(() =>
    addEventListener("estiba-solved", ({ detail }) => (window.heard = detail)),
  );
  await press(page, "ur");
  await expect(board).toHaveAttribute("data-moves", "1");
  await press(page, "r");
  expect(await page.evaluate(() => window.heard)).toEqual({ level: 1, moves: 2 });
  await expect(board).toHaveAttribute("data-state", "solved");
  await page.keyboard.press("Enter");
  await press(page, YARD_SOLUTION);
  await expect(
    page.getByRole("heading", { name: "Solved in 10 moves and 3 pushes!" }),
  ).toBeVisible();
});

test("no key is dropped or delayed, however fast they come", async ({ page, workshop }) => {
  const board = await open(page, `${workshop.publish()}#level=2`);
  const counts = await board.evaluate((board) =>
    Array.from({ length: 60 }, (_, index) => {
      board.dispatchEvent(
        new KeyboardEvent("keydown", { key: index % 2 ? "ArrowDown" : "ArrowUp" }),
      );
      return Number(board.dataset.moves);
    }),
  );
  expect(counts).toEqual(counts.map((_, index) => index + 1));
});

test("the mouse walks, shows where a box can go, and drags it", async ({ page, workshop }) => {
  const board = await open(page, `${workshop.publish()}#level=2`);
  const click = async (square) => page.mouse.click(...Object.values(await middleOf(board, square)));
  await click([5, 1]);
  await expect(board).toHaveAttribute("data-moves", "5");
  const floor = await colourOf(board, [3, 2]);
  await click([4, 3]);
  expect(await colourOf(board, [3, 2])).not.toEqual(floor);
  await page.keyboard.press("Escape");
  expect(await colourOf(board, [3, 2])).toEqual(floor);
  await page.mouse.move(...Object.values(await middleOf(board, [4, 3])));
  await page.mouse.down();
  await page.mouse.move(...Object.values(await middleOf(board, [2, 2])), { steps: 4 });
  await page.mouse.up();
  await expect(board).toHaveAttribute("data-state", "solved");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("swipes solve a level, a step each, also when they begin on a box", async ({
    page,
    workshop,
  }) => {
    const board = await open(page, workshop.publish());
    for (const [square, moves] of [
      [[2, 1], "1"],
      [[0, 2], "2"],
    ]) {
      const { x, y } = await middleOf(board, square);
      await touch(
        page,
        [0, 50, 120, 200].map((across) => [{ x: x + across, y }]),
        100,
      );
      await expect(board).toHaveAttribute("data-moves", moves);
    }
    await expect(board).toHaveAttribute("data-state", "solved");
  });

  test("taps solve a level, and so does a drag", async ({ page, workshop }) => {
    const board = await open(page, `${workshop.publish()}#level=2`);
    const [box, goal] = [await middleOf(board, [4, 3]), await middleOf(board, [2, 2])];
    for (const { x, y } of [box, goal]) await page.touchscreen.tap(x, y);
    await expect(board).toHaveAttribute("data-state", "solved");
    await button(page, "Restart").tap();
    await expect(board).toHaveAttribute("data-state", "playing");
    await touch(page, [[box], [{ x: box.x - 40, y: box.y }], [goal]]);
    await expect(board).toHaveAttribute("data-state", "solved");
  });

  test("a swipe that begins on a box is one step, and a win leaves the board in sight", async ({
    page,
    workshop,
  }) => {
    const board = await open(page, `${workshop.publish()}#level=2`);
    const { x, y } = await middleOf(board, [4, 3]);
    await touch(
      page,
      [0, 25, 60].map((up) => [{ x, y: y - up }]),
      250,
    );
    await expect(board).toHaveAttribute("data-moves", "1");
    await press(page, `d${YARD_SOLUTION}`);
    const card = await page.locator(".panel.won").boundingBox();
    expect((await middleOf(board, [3, 5])).y).toBeLessThan(card.y);
  });

  test("a finger scrolls past a frame until its board is tapped", async ({ page, workshop }) => {
    workshop.publish();
    const frame = '<iframe src="game.html#level=2" style="width:100%;height:560px"></iframe>';
    workshop.write(
      "post.html",
      `<meta name="viewport" content="width=device-width">${frame}<p style="height:200vh">`,
    );
    await page.goto(`${await workshop.serve()}/post.html`);
    const board = page.frameLocator("iframe").locator("estiba-board");
    await expect(board).toHaveAttribute("data-moves", "0");
    const swipeUp = () =>
      touch(
        page,
        [300, 270, 240, 220].map((y) => [{ x: 195, y }]),
        200,
      );
    await board.tap({ position: { x: 2, y: 2 } });
    await swipeUp();
    await expect(board).toHaveAttribute("data-moves", "1");
    expect(await page.evaluate(() => scrollY)).toBe(0);
    await page.touchscreen.tap(195, 700);
    await swipeUp();
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
    await expect(board).toHaveAttribute("data-moves", "1");
  });

  test("a large board follows the player, and two fingers zoom it without a move", async ({
    page,
    workshop,
  }) => {
    const wall = "#".repeat(90);
    const board = await open(page, workshop.publish(`${wall}\n#@${" ".repeat(84)}$. #\n${wall}`));
    await press(page, "r".repeat(40));
    await expect
      .poll(async () => Math.abs((await middleOf(board, [41, 1])).x - 195))
      .toBeLessThan(120);
    const size = () => board.evaluate((board) => board.view.cellSize);
    const before = await size();
    await touch(
      page,
      [30, 45, 60].map((half) => [
        { x: 190 - half, y: 300 },
        { x: 190 + half, y: 300 },
      ]),
    );
    expect((await size()) / before).toBeCloseTo(2, 0);
    await expect(board).toHaveAttribute("data-moves", "40");
  });
});

for (const [reducedMotion, glides] of [
  ["no-preference", true],
  ["reduce", false],
]) {
  test(`with the motion preference "${reducedMotion}", gliding is ${glides}`, async ({
    page,
    workshop,
  }) => {
    await page.emulateMedia({ reducedMotion });
    const board = await open(page, workshop.publish());
    const isMoving = await board.evaluate((board) => {
      const before = performance.now();
      board.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
      return board.view.animation.pose(before).isMoving;
    });
    expect(isMoving).toBe(glides);
  });
}

test("the keys keep their meaning on the screen when the view is turned", async ({
  page,
  workshop,
}) => {
  const board = await open(page, workshop.publish());
  await page.keyboard.press("t");
  await press(page, "dd");
  await expect(board).toHaveAttribute("data-state", "solved");
});
