import type { Scene, Motion, Spot, TileId } from "../engine/types";
import { each } from "./camera";

/** In milliseconds: one step, a whole route, and what is left of either once there is newer input. */
const STEP = 95;
const ROUTE = 650;
const CATCH_UP = 130;

const STILLNESS = matchMedia("(prefers-reduced-motion: reduce)");

export type Placed = [Spot, TileId];

/** What to draw at one moment. */
export interface Pose {
  /** The player first. */
  figures: Placed[];
  /** Squares whose boxes are not yet where the game has them. */
  lagging: Placed[];
  isMoving: boolean;
}

/** The view chases the game. Input never waits for it: a backlog only makes it run faster. */
export class Animation {
  private frame: Scene | undefined;
  private queue: Motion[] = [];
  private started = 0;
  private stepTime = STEP;
  /** In a world, where each figure glides from. */
  private origins: Spot[] = [];

  reset(): void {
    [this.frame, this.queue, this.origins] = [undefined, [], []];
  }

  update(frame: Scene, now: number): void {
    const [before, pose] = [this.frame, this.pose(now)];
    this.frame = frame;
    if (STILLNESS.matches || !before) {
      [this.queue, this.origins] = [[], []];
    } else if (frame.world) {
      if (frame.moves === before.moves) return;
      const isStep = Math.abs(frame.moves - before.moves) < 3;
      const glides = isStep && frame.world.deaths === before.world?.deaths;
      this.origins = glides ? pose.figures.map(([spot]) => spot) : [];
      this.started = now;
      this.stepTime = frame.playback ? 1000 / frame.playback[1] : (frame.world.tick ?? STEP);
      this.stepTime = Math.min(this.stepTime, 2 * STEP);
    } else if (frame.motions.length > 0) {
      const done = this.queue.length > 0 ? (now - this.started) / this.stepTime : 0;
      const time = this.queue.length > 0 ? CATCH_UP : ROUTE;
      this.queue.push(...frame.motions);
      this.stepTime = Math.min(STEP, time / (this.queue.length - done));
      this.started = now - done * this.stepTime;
    } else if (frame.isJump) {
      this.queue = [];
    }
  }

  pose(now: number): Pose {
    const figures = this.frame?.figures ?? [];
    const progress = Math.max(0, now - this.started) / this.stepTime;
    if (this.origins.length > 0 && progress < 1) {
      const glide = ([to, tile]: Placed, index: number): Placed => {
        const from = this.origins[index] ?? to;
        // A teleporter is not a walk.
        const isLeap = Math.min(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1])) > 2;
        return [isLeap ? to : between([from, to], progress), tile];
      };
      return { figures: figures.map(glide), lagging: [], isMoving: true };
    }
    this.origins = [];
    this.started += this.queue.splice(0, Math.floor(progress)).length * this.stepTime;
    const [current] = this.queue;
    if (!current) return { figures, lagging: [], isMoving: false };
    const moving: Placed[] = [[between(current.player, progress % 1), current.tile]];
    const lagging: Placed[] = [];
    for (const motion of this.queue.toReversed()) {
      if (!motion.cargo) continue;
      const [way, tile] = motion.cargo;
      lagging.push([way[1], 0], [way[0], motion === current ? 0 : tile]);
      if (motion === current) moving.push([between(way, progress % 1), tile]);
    }
    return { figures: moving, lagging, isMoving: true };
  }
}

function between([from, to]: [Spot, Spot], share: number): Spot {
  return each((axis) => from[axis] + (to[axis] - from[axis]) * share);
}
