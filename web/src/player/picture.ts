import type { Player, Thumbnail } from "#engine";
import type { Skin } from "../art/skin";
import { Tiles } from "../art/tiles";
import { StaticLayer } from "../board/static-layer";

/** A whole board in about `side` pixels, with squares of at most `largest`. Frees the game. */
export function pictureOf(
  source: Player | Thumbnail,
  skin: Skin,
  side: number,
  largest: number,
): HTMLCanvasElement {
  const { size = [1, 1], actors = [] } =
    ("scene" in source ? source.scene() : source.frame()?.scene) ?? {};
  const tiles = new Tiles(
    source,
    skin,
    Math.max(1, Math.min(largest, Math.floor(side / Math.max(...size)))),
  );
  const layer = new StaticLayer(source, tiles, {
    left: 0,
    top: 0,
    width: size[0],
    height: size[1],
  });
  layer.paint([]);
  for (const [[column, row], tile] of actors) {
    layer.canvas
      .getContext("2d")
      ?.drawImage(tiles.get(tile), column * tiles.width, row * tiles.height);
  }
  source.free();
  return layer.canvas;
}
