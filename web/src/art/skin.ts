import harbour from "../../../crates/estiba-publish/skins/harbour.json";
import marks from "../../../crates/estiba-publish/skins/shared/marks.json";

/** In a square of 64 units. `crates/estiba-publish/src/pictures/drawing.rs` defines the format. */
export interface Shape {
  rect?: number[];
  oval?: number[];
  path?: string;
  use?: string;
  fill?: string;
  stroke?: string;
  width?: number;
}

export interface Drawings {
  background?: string;
  ink?: string;
  sprites: Record<string, Shape[] | undefined>;
}

/** An image in the Common Sokoban Skin Format. */
export interface Sheet {
  image: ImageBitmap | HTMLCanvasElement;
  cell: [width: number, height: number];
  sprites: [name: string, at: [column: number, row: number]][];
}

export class Skin {
  readonly ink: string;
  /** The height of a square over its width. */
  readonly aspect: number;
  private readonly sprites: Drawings["sprites"];

  constructor(
    drawings: Drawings = harbour,
    shared?: Drawings,
    private readonly sheet?: Sheet,
  ) {
    this.sprites = { ...marks.sprites, ...shared?.sprites, ...drawings.sprites };
    this.ink = drawings.ink ?? "#000";
    this.aspect = sheet ? sheet.cell[1] / sheet.cell[0] : 1;
  }

  /** Draws into a square of 64 units. A name that is missing is tried less its last word. */
  draw(context: CanvasRenderingContext2D, name: string, tint: string): void {
    const at = this.sheet?.sprites.find((sprite) => sprite[0] === name)?.[1];
    const shapes = this.sprites[name];
    if (this.sheet && at) {
      const [width, height] = this.sheet.cell;
      // Small pixel art stays sharp.
      context.imageSmoothingEnabled = context.canvas.width < 2 * width;
      context.imageSmoothingQuality = "high";
      context.drawImage(
        this.sheet.image,
        at[0] * width,
        at[1] * height,
        width,
        height,
        0,
        0,
        64,
        64,
      );
    } else if (shapes) {
      for (const shape of shapes) this.drawShape(context, shape, tint);
    } else if (name.includes("-")) {
      this.draw(context, name.slice(0, name.lastIndexOf("-")), tint);
    }
  }

  private drawShape(context: CanvasRenderingContext2D, shape: Shape, tint: string): void {
    if (shape.use) {
      this.draw(context, shape.use, tint);
      return;
    }
    const path = new Path2D(shape.path);
    const [x = 0, y = 0, across = 0, down = 0, radius = 0] = shape.rect ?? shape.oval ?? [];
    if (shape.rect) path.roundRect(x, y, across, down, radius);
    if (shape.oval) path.ellipse(x, y, across, down, 0, 0, 2 * Math.PI);
    const colour = (text: string): string => ({ tint, ink: this.ink })[text] ?? text;
    if (shape.fill) {
      context.fillStyle = colour(shape.fill);
      context.fill(path);
    }
    if (shape.stroke) {
      context.strokeStyle = colour(shape.stroke);
      context.lineWidth = shape.width ?? 0;
      context.stroke(path);
    }
  }
}
