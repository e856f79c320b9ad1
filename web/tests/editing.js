import { button, expect } from "./workshop.js";

export const verdict = (page) => page.locator(".verdict h2");
export const text = (page) => page.getByLabel("The level as text");

export async function edit(page, workshop, ...args) {
  await page.goto((await workshop.start("edit", ...args)).url);
  await expect(page.getByRole("application", { name: "Drawing area" })).toBeFocused();
}

/** The middle of a square of the canvas, which must be the smallest: 11 by 9. */
export async function at(page, column, row) {
  const { x, y, width, height } = await page.locator(".surface canvas").boundingBox();
  const side = Math.min(88, Math.floor(width / 11), Math.floor(height / 9));
  return { x: x + width / 2 + (column - 5) * side, y: y + height / 2 + (row - 4) * side };
}

export async function drag(page, from, to = from) {
  const [start, end] = [await at(page, ...from), await at(page, ...to)];
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  await page.mouse.move(end.x, end.y, { steps: 2 });
  await page.mouse.up();
}

export async function paint(page, tile, square) {
  await button(page, tile).click();
  await drag(page, square);
}

export async function save(page) {
  await button(page, "Save").click();
  await expect(page.getByText("Saved to")).toBeVisible();
}
