import { readFileSync } from "node:fs";
import { edit, verdict } from "./editing.js";
import { button, expect, open, press, test } from "./workshop.js";

/** It has no solution, and too many positions for a search to prove that. */
const HARD = readFileSync(new URL("../../crates/estiba/tests/hard.xsb", import.meta.url), "utf8");
const EASY = "#######\n#@$ . #\n#     #\n# $ . #\n#######\n";

const line = (page) => page.locator(".line");

/**
 * Gives the page a machine of this size, and notes its searches in `window.searches`. With
 * `stallsFirst`, the first worker of a search only says that it has been busy for a second.
 */
function watchWorkers(page, machine) {
  return page.addInitScript(({ cores, gigabytes, stallsFirst }) => {
    Object.defineProperty(navigator, "hardwareConcurrency", { value: cores });
    Object.defineProperty(navigator, "deviceMemory", { value: gigabytes });
    const { postMessage, terminate } = Worker.prototype;
    window.searches = [];
    Worker.prototype.postMessage = function (order) {
      // The search for par would hold a worker for a while.
      if (order.job.kind === "par") return this.onerror();
      window.searches.push((this.noted = { number: order.number, isRunning: true }));
      if (!stallsFirst || order.number > 0) return postMessage.call(this, order);
      const data = { nodes: 1, elapsed: 1000, hasUseForAlternatives: true, isFinal: false };
      queueMicrotask(() => this.onmessage({ data }));
    };
    Worker.prototype.terminate = function () {
      if (this.noted) this.noted.isRunning = false;
      terminate.call(this);
    };
  }, machine);
}

/** The workers' clock goes by the slices of work that they have done. */
function countSlices(page, millisecondsEach) {
  return page.addInitScript((step) => {
    const clock = `{ let now = 0; performance.now = () => (now += ${step}); }`;
    window.Blob = class extends Blob {
      constructor(parts, options) {
        super(options?.type === "text/javascript" ? [clock, ...parts] : parts, options);
      }
    };
  }, millisecondsEach);
}

const searches = (page) => page.evaluate(() => window.searches);
const workers = (count, isRunning) =>
  Array.from({ length: count }, (_, number) => ({ number, isRunning }));

for (const [cores, gigabytes, count] of [
  [3, 8, 3],
  [16, 2, 2],
  [1, 8, 1],
]) {
  test(`a long hint has ${count} of ${cores} cores with ${gigabytes} GB, until it is stopped`, async ({
    page,
    workshop,
  }) => {
    await watchWorkers(page, { cores, gigabytes, stallsFirst: true });
    await countSlices(page, 0);
    workshop.publish(HARD);
    await open(page, `${await workshop.serve()}/game.html`);
    expect(await page.evaluate(() => crossOriginIsolated)).toBe(false);
    await button(page, "Hint").click();
    await expect.poll(() => searches(page)).toEqual(workers(count, true));
    await button(page, "Stop").click();
    await expect.poll(() => searches(page)).toEqual(workers(count, false));
  });
}

test("a short hint takes one worker", async ({ page, workshop }) => {
  await watchWorkers(page, { cores: 4, gigabytes: 8 });
  await countSlices(page, 1);
  await open(page, workshop.publish(EASY));
  await button(page, "Hint").click();
  await expect(line(page)).toContainText("can still be won");
  expect(await searches(page)).toEqual(workers(1, false));
});

test("the widest board is solved in a worker, in the player and in the editor", async ({
  page,
  workshop,
}) => {
  const row = (text) => `#${text.padEnd(200)}#\n`;
  const wall = `${"#".repeat(202)}\n`;
  const corner = ["", " @ $ $ $ $", "", "   ..", "   .."].map(row).join("");
  const level = wall + corner + row("").repeat(195) + wall;
  const board = await open(page, workshop.publish(level));
  await page.keyboard.press("f");
  await expect(board).toHaveAttribute("data-state", "solved", { timeout: 60_000 });

  workshop.write("a.xsb", level);
  await edit(page, workshop, "a.xsb");
  await expect(verdict(page)).toHaveText("Solvable", { timeout: 60_000 });
});

test("the first verdict wins and ends the other workers, in the player and in the editor", async ({
  page,
  workshop,
}) => {
  await watchWorkers(page, { cores: 3, gigabytes: 8, stallsFirst: true });
  const board = await open(page, workshop.publish(EASY));
  await press(page, "r");
  await page.keyboard.press("f");
  await expect(board).toHaveAttribute("data-state", "solved");
  expect(await searches(page)).toEqual(workers(3, false));

  workshop.write("a.xsb", EASY);
  await edit(page, workshop, "a.xsb");
  await expect(verdict(page)).toHaveText("Solvable");
  expect(await searches(page)).toEqual(workers(3, false));
});

test("a worker that proves a position lost goes on to find an earlier one", async ({
  page,
  workshop,
}) => {
  await watchWorkers(page, { cores: 3, gigabytes: 8, stallsFirst: true });
  // Each box can still reach a goal, but the first now bars the way to the second.
  await open(page, workshop.publish("########\n#   ####\n#@$. $.#\n########\n"));
  await press(page, "r");
  await button(page, "Hint").click();
  await expect(line(page)).toContainText("Undoing");
  expect(await searches(page)).toEqual(workers(3, false));
});

test("a hint shows its best position so far, and offers it when its time is up", async ({
  page,
  workshop,
}) => {
  await watchWorkers(page, { cores: 2, gigabytes: 8 });
  await countSlices(page, 50);
  const board = await open(page, workshop.publish(HARD));
  await line(page).evaluate((line) => {
    window.lines = [];
    const note = () => window.lines.push(line.textContent);
    new MutationObserver(note).observe(line, { childList: true, subtree: true });
  });
  await button(page, "Hint").click();
  await expect(button(page, "Go there")).toBeVisible({ timeout: 60_000 });
  expect(await searches(page)).toEqual(workers(2, false));
  const count = Number(/best position has (\d+) box/.exec(await line(page).textContent())[1]);
  const shown = (await page.evaluate(() => window.lines)).join("\n");
  expect(shown).toMatch(/^Thinking: .* positions, at best \d+ box(es)? off goals/m);

  await expect(board).toHaveAttribute("data-moves", "0");
  await button(page, "Go there").click();
  await expect(page.locator(".facts")).toContainText(`Boxes${32 - count}/32`);
  await expect(line(page)).toContainText("the solver's best position");
});
