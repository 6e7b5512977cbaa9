import type { Purpose } from '../../common/purpose';
import { purposeOf, type Level } from '../../store';
import { TANK, type MoveClass, type SpringMap } from '../core';

export interface GameMoveClasses {
  /** The game or file that they came from. */
  readonly source: string;
  readonly classes: readonly MoveClass[];
}

export interface SpringMapUi {
  readonly showsMoves: boolean;
  readonly showsFairness: boolean;
  /** The class that both are for. Its numbers may have been changed since it was chosen. */
  readonly moveClass: MoveClass;
  readonly gameMoveClasses: GameMoveClasses | null;
}

export const INITIAL_SPRING_MAP_UI: SpringMapUi = {
  showsMoves: false,
  showsFairness: false,
  moveClass: TANK,
  gameMoveClasses: null,
};

declare module '../../store/state' {
  interface Level {
    readonly springMap: SpringMap;
  }
  interface UiState extends SpringMapUi {}
}

export const SPRING_MAP_LABEL = 'Spring map';
export const SPRING_PURPOSES: readonly Purpose[] = ['spring'];

export function isForSpring(level: Level): boolean {
  return purposeOf(level) === 'spring';
}
