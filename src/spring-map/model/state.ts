import type { SpringMap } from '../core';

declare module '../../store/state' {
  interface Level {
    readonly springMap: SpringMap;
  }
}

export const SPRING_MAP_LABEL = 'Spring map';
