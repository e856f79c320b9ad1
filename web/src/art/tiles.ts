import type { Player, TileLayer, TileId } from "#engine";
import type { Skin } from "./skin";

/** Whatever has squares to draw: a game, or a level in the editor. */
export type TileSource = Pick<Player, "layers" | "tile">;

export function newCanvas(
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
    private readonly source: TileSource,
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
      const context = newCanvas(this.width, this.height);
      for (const id of [lower, upper]) {
        for (const layer of this.source.tile(id)) this.layer(context, layer);
      }
      this.drawn.set(key, (canvas = context.canvas));
    }
    return canvas;
  }

  sprite(layer: TileLayer): HTMLCanvasElement {
    const key = JSON.stringify([layer.art, layer.tint]);
    let canvas = this.sprites.get(key);
    if (!canvas) {
      const context = newCanvas(this.width, this.height);
      context.scale(this.width / 64, this.height / 64);
      context.lineCap = context.lineJoin = "round";
      this.skin.draw(context, layer);
      this.sprites.set(key, (canvas = context.canvas));
    }
    return canvas;
  }

  private layer(context: CanvasRenderingContext2D, layer: TileLayer): void {
    const sprite = this.sprite(layer);
    if (!layer.quarter) {
      context.drawImage(sprite, 0, 0);
      return;
    }
    const half = (side: number, from: number, to: number): [number, number, number] => {
      const length = to ? side - (side >> 1) : side >> 1;
      return [from ? side - length : 0, to ? side >> 1 : 0, length];
    };
    const { from, to } = layer.quarter;
    const [x, left, across] = half(this.width, from & 1, to & 1);
    const [y, top, down] = half(this.height, from >> 1, to >> 1);
    context.drawImage(sprite, x, y, across, down, left, top, across, down);
  }
}
