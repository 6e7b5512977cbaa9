// A move class, and the engine's verdict on a cell for it. It follows MoveDefHandler.cpp and MoveMath of Spring 106.
import { numberAt, tableAt, textAt, type DataTable } from '../../../common/data-table';
import { clamp } from '../../../common/maths';
import { cosDegrees } from '../../../common/portable-maths';

/** Tanks and bots are both `ground`: the engine tells them apart only by their speeds. */
export type MoveKind = 'ground' | 'hover' | 'ship';

/** All that decides where a class can go, in the numbers of a game's definitions. */
export interface MoveRule {
  readonly kind: MoveKind;
  /** Two thirds of the true angle in degrees. Ships have no use for it. */
  readonly maxSlope: number;
  /** The deepest water that a ground unit enters, or the shallowest that a ship does. Hovercraft have no use for it. */
  readonly depthElmos: number;
}

export interface MoveClass extends MoveRule {
  readonly name: string;
}

export const MAX_SLOPE_RANGE = { min: 0, max: 60 };
export const DEPTH_ELMOS_RANGE = { min: -1e6, max: 1e6 };
export const DEGREES_PER_MAX_SLOPE = 1.5;
const HOVER_MAX_SLOPE = 15;

export const TANK: MoveClass = { name: 'Tank', kind: 'ground', maxSlope: 18, depthElmos: 22 };
export const BOT: MoveClass = { name: 'Bot', kind: 'ground', maxSlope: 36, depthElmos: 22 };
export const STOCK_MOVE_CLASSES: readonly MoveClass[] = [
  TANK,
  BOT,
  { name: 'Hover', kind: 'hover', maxSlope: 22, depthElmos: 0 },
  { name: 'Ship', kind: 'ship', maxSlope: 60, depthElmos: 8 },
];

/** What a cell is to a class. The last two are open too, but out of reach of some starts or of all. */
export const VERDICT = { offMap: 0, open: 1, tooSteep: 2, wrongDepth: 3, partlyCutOff: 4, cutOff: 5 } as const;

export function isSameRule(a: MoveRule, b: MoveRule): boolean {
  return a.kind === b.kind && a.maxSlope === b.maxSlope && a.depthElmos === b.depthElmos;
}

/** Judges a cell by its height over the water line, and by its slope as the engine has it: 1 less the cosine. */
export function judgeOf({ kind, maxSlope, depthElmos }: MoveRule): (heightElmos: number, slope: number) => number {
  const slopeLimit = 1 - cosDegrees(DEGREES_PER_MAX_SLOPE * maxSlope);
  const bySlope = (slope: number): number => (slope > slopeLimit ? VERDICT.tooSteep : VERDICT.open);
  switch (kind) {
    case 'ground':
      return (heightElmos, slope) => (-heightElmos > depthElmos ? VERDICT.wrongDepth : bySlope(slope));
    case 'hover':
      return (heightElmos, slope) => (heightElmos < 0 ? VERDICT.open : bySlope(slope));
    case 'ship':
      return (heightElmos) => (heightElmos >= 0 || -heightElmos < depthElmos ? VERDICT.wrongDepth : VERDICT.open);
  }
}

/** By the value of `speedModClass`. */
const KINDS: readonly MoveKind[] = ['ground', 'ground', 'hover', 'ship'];

function kindOf(name: string, definition: DataTable): MoveKind {
  const speedModClass = Math.trunc(numberAt(definition, 'speedmodclass') ?? -1);
  if (speedModClass !== -1) return KINDS[clamp(speedModClass, 0, KINDS.length - 1)]!;
  if (/boat|ship/i.test(name)) return 'ship';
  return /hover/i.test(name) ? 'hover' : 'ground';
}

function depthElmosOf(kind: MoveKind, definition: DataTable): number {
  if (kind === 'hover') return 0;
  if (kind === 'ship') return Math.max(numberAt(definition, 'minwaterdepth') ?? 0, 0);
  // Below its maxHeight, the depth modifier brings the speed to nothing.
  const modifier = tableAt(definition, 'depthmodparams');
  const stopsAtElmos = Math.max(numberAt(modifier, 'maxheight') ?? Infinity, numberAt(modifier, 'minheight') ?? 0, 0);
  return Math.min(numberAt(definition, 'maxwaterdepth') ?? Infinity, stopsAtElmos);
}

/** One entry of a game's definitions, with the engine's defaults. */
export function moveClassOf(definition: DataTable): MoveClass {
  const name = textAt(definition, 'name') ?? '';
  const kind = kindOf(name, definition);
  const maxSlope = numberAt(definition, 'maxslope') ?? (kind === 'hover' ? HOVER_MAX_SLOPE : MAX_SLOPE_RANGE.max);
  return {
    name,
    kind,
    maxSlope: clamp(maxSlope, MAX_SLOPE_RANGE.min, MAX_SLOPE_RANGE.max),
    depthElmos: clamp(depthElmosOf(kind, definition), DEPTH_ELMOS_RANGE.min, DEPTH_ELMOS_RANGE.max),
  };
}
