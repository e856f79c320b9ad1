import type { Player, Thumbnail } from "#engine";
import type { Skin } from "../art/skin";
import { Tiles } from "../art/tiles";
import { StaticLayer } from "../board/static-layer";

/** In CSS pixels. */
const THUMBNAIL = 132;

export function thumbnailOf(source: Player | Thumbnail, skin: Skin): HTMLCanvasElement {
  const side = THUMBNAIL * devicePixelRatio;
  return pictureOf(source, skin, side, side / 6);
}

/** A whole board in about `side` pixels, with squares of at most `largest`. Frees the game. */
export function pictureOf(
  source: Player | Thumbnail,
  skin: Skin,
  side: number,
  largest: number,
): HTMLCanvasElement {
  const { size = [1, 1], actors = [] } =
    ("scene" in source ? source.scene() : source.frame()?.scene) ?? {};
  const [width, height] = size;
  const square = Math.max(1, Math.min(largest, Math.floor(side / Math.max(width, height))));
  const tiles = new Tiles(source, skin, square);
  const layer = new StaticLayer(source, tiles, { left: 0, top: 0, width, height });
  layer.paint([]);
  for (const [[column, row], tile] of actors)
    layer.context.drawImage(tiles.get(tile), column * tiles.width, row * tiles.height);
  source.free();
  return layer.canvas;
}
