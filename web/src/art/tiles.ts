import type { Drawable, Stamp, TileId } from "../engine/types";
import type { Skin } from "./skin";

export function surface(
  width: number,
  height: number,
  willReadFrequently?: true,
): CanvasRenderingContext2D {
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [width, height];
  return contextOf(canvas, willReadFrequently);
}

export function contextOf(
  canvas: HTMLCanvasElement,
  willReadFrequently?: true,
): CanvasRenderingContext2D {
  const context = canvas.getContext("2d", willReadFrequently && { willReadFrequently });
  if (!context) throw new Error("no canvas");
  return context;
}

/** The tiles of one level in one skin at one size, each drawn when it is first needed. */
export class Tiles {
  readonly height: number;
  private readonly drawn = new Map<number, HTMLCanvasElement>();
  private readonly sprites = new Map<string, HTMLCanvasElement>();

  constructor(
    private readonly table: Drawable,
    private readonly skin: Skin,
    readonly width: number,
  ) {
    this.height = Math.max(1, Math.round(width * skin.aspect));
  }

  /** One tile, or two of which the second lies on the first. */
  get(lower: TileId, upper: TileId = 0): HTMLCanvasElement {
    const key = lower * 0x10000 + upper;
    let canvas = this.drawn.get(key);
    if (!canvas) {
      const context = surface(this.width, this.height);
      for (const id of [lower, upper]) {
        for (const stamp of JSON.parse(this.table.tile(id)) as Stamp[]) this.stamp(context, stamp);
      }
      this.drawn.set(key, (canvas = context.canvas));
    }
    return canvas;
  }

  sprite({ art, tint }: Omit<Stamp, "quarter">): HTMLCanvasElement {
    const key = JSON.stringify([art, tint]);
    let canvas = this.sprites.get(key);
    if (!canvas) {
      const context = surface(this.width, this.height);
      context.scale(this.width / 64, this.height / 64);
      context.lineCap = context.lineJoin = "round";
      this.drawArt(context, art, tint ? `rgb(${tint.join()})` : "#fff");
      this.sprites.set(key, (canvas = context.canvas));
    }
    return canvas;
  }

  private stamp(context: CanvasRenderingContext2D, stamp: Stamp): void {
    const sprite = this.sprite(stamp);
    if (!stamp.quarter) {
      context.drawImage(sprite, 0, 0);
      return;
    }
    const half = (side: number, from: number, to: number): [number, number, number] => {
      const length = to ? side - (side >> 1) : side >> 1;
      return [from ? side - length : 0, to ? side >> 1 : 0, length];
    };
    const { from, to } = stamp.quarter;
    const [x, left, across] = half(this.width, from & 1, to & 1);
    const [y, top, down] = half(this.height, from >> 1, to >> 1);
    context.drawImage(sprite, x, y, across, down, left, top, across, down);
  }

  private drawArt(context: CanvasRenderingContext2D, art: Stamp["art"], tint: string): void {
    context.textAlign = "center";
    context.textBaseline = "middle";
    if ("sprite" in art) {
      this.skin.draw(context, art.sprite, tint);
    } else if ("label" in art) {
      this.skin.draw(context, "label", tint);
      context.font = "700 17px system-ui, sans-serif";
      context.fillStyle = "#000";
      context.fillText(art.label, 50, 51);
    } else if ("glyph" in art) {
      context.font = "700 42px system-ui, sans-serif";
      [context.strokeStyle, context.lineWidth, context.fillStyle] = [this.skin.ink, 4, tint];
      context.strokeText(art.glyph, 32, 34, 58);
      context.fillText(art.glyph, 32, 34, 58);
    } else {
      this.drawPixels(context, art.pixels, tint);
    }
  }

  private drawPixels(context: CanvasRenderingContext2D, rows: string[], tint: string): void {
    const small = surface(rows[0]?.length ?? 1, rows.length);
    rows.forEach((pixels, row) => {
      for (let column = 0; column < pixels.length; column++) {
        small.fillStyle = { x: tint, o: "#fff", k: "#000" }[pixels.charAt(column)] ?? "#0000";
        small.fillRect(column, row, 1, 1);
      }
    });
    context.imageSmoothingEnabled = false;
    context.drawImage(small.canvas, 0, 0, 64, 64);
  }
}
