import { Board } from "../board/board";
import { adoptStyles } from "../dom";
import type { Frame } from "../engine/types";

export interface BoardOwner {
  numberOf(index: number): number;
  intercept(name: string): boolean;
  carryOut(name: string): boolean;
  present(frame: Frame, before: Frame | undefined): string;
}

/** The board of the full player, which leaves all that is around the squares to the page. */
export class PlayerBoard extends Board {
  constructor(private readonly owner?: BoardOwner) {
    super();
    // In another's page, a finger scrolls that page until the board has been tapped.
    const when = window === top ? "" : ":host(:focus-within)";
    adoptStyles(this.root, `${when} canvas{touch-action:none}`);
    this.root.append(this.view.canvas, this.voice);
  }

  protected numberOf(index: number): number {
    return this.owner?.numberOf(index) ?? 1;
  }

  protected intercept(name: string): boolean {
    return this.owner?.intercept(name) ?? false;
  }

  protected carryOut(name: string): boolean {
    return this.owner?.carryOut(name) ?? false;
  }

  /** In another's page, scrolling past the frame must not be caught by it. */
  protected takesWheel(): boolean {
    return window === top || document.hasFocus();
  }

  protected present(frame: Frame, before: Frame | undefined): string {
    return this.owner?.present(frame, before) ?? "";
  }
}
