import { newCanvas, type Tiles, type TileSource } from "../art/tiles";
import type { Placed } from "./animation";
import type { Region } from "./camera";

/** A picture of everything at rest in a region. Only the squares that change are drawn again. */
export class StaticLayer {
  readonly canvas: HTMLCanvasElement;
  readonly context: CanvasRenderingContext2D;
  /** Two tiles a square: those in the picture, and those that the game has. */
  private shown: Uint32Array;
  private current: Uint32Array | undefined;

  constructor(
    private readonly source: TileSource,
    private readonly tiles: Tiles,
    readonly region: Region,
  ) {
    this.context = newCanvas(region.width * tiles.width, region.height * tiles.height);
    this.canvas = this.context.canvas;
    this.shown = new Uint32Array(2 * region.width * region.height);
  }

  covers({ left, top, width, height }: Region): boolean {
    const own = this.region;
    const reaches = left + width <= own.left + own.width && top + height <= own.top + own.height;
    return left >= own.left && top >= own.top && reaches;
  }

  noteChange(): void {
    this.current = undefined;
  }

  paint(tileOverrides: Placed[]): void {
    const { context, shown, tiles } = this;
    const { left, top, width, height } = this.region;
    const wanted = (this.current ??= this.source.layers(left, top, width, height)).slice();
    for (const [[column, row], tile] of tileOverrides) {
      if (this.covers({ left: column, top: row, width: 1, height: 1 })) {
        wanted[2 * ((row - top) * width + column - left) + 1] = tile;
      }
    }
    for (let at = 0; at < wanted.length; at += 2) {
      if (wanted[at] === shown[at] && wanted[at + 1] === shown[at + 1]) continue;
      const x = ((at / 2) % width) * tiles.width;
      const y = Math.floor(at / 2 / width) * tiles.height;
      if (shown[at]) context.clearRect(x, y, tiles.width, tiles.height);
      context.drawImage(tiles.get(wanted[at] ?? 0, wanted[at + 1]), x, y);
    }
    this.shown = wanted;
  }
}
