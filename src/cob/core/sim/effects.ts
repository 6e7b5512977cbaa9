// Turns what a script emits into visual effects. Each game supplies the art for the engine's, so ours are stand-ins.
import { unitVector, type Point } from '../../../common/maths';
import type { Terrain } from '../../../terrain/core';
import { FLOATS_PER_VERTEX, type Piece } from '../formats/model';
import type { Emission } from '../machine/context';
import { columnOf, pieceMatrices, transformed, vertexOf, type Matrix } from '../machine/matrices';
import { bodyMatrixOf } from './body';
import type { EffectKind, UnitSim } from './state';

/** The lifetime of the longest effect. */
export const EFFECT_FRAMES = 75;
const MAX_EFFECTS = 400;

export const EXPLODE = { shatter: 1, smoke: 8, fire: 16, nothingFlies: 32, noHeatCloud: 128 } as const;
const SFX_KINDS: Readonly<Record<number, EffectKind>> = {
  0: 'jet',
  2: 'wake',
  3: 'wake',
  4: 'wake',
  5: 'wake',
  257: 'smoke',
  258: 'soot',
  259: 'bubbles',
};
const FIRE_WEAPON = 2048;
const DETONATE_WEAPON = 4096;

/**
 * Where a piece emits from, and in which direction: from its first vertex toward its second. A piece with one vertex
 * emits from its origin toward that vertex, and an empty piece emits forward.
 */
export function emitRayOf(piece: Piece | undefined, matrix: Matrix): [origin: Point, toward: Point] {
  const count = Math.min((piece?.vertices.length ?? 0) / FLOATS_PER_VERTEX, 2);
  const emitPoints = piece?.emitPoints ?? Array.from({ length: count }, (_, index) => vertexOf(piece!, index));
  const points = emitPoints.map((point) => transformed(matrix, point));
  const [origin, toward = transformed(matrix, { x: 0, y: 0, z: 1 })] =
    points.length === 2 ? points : [columnOf(matrix, 3), ...points];
  return [origin!, toward];
}

function kindsOf(emission: Emission): EffectKind[] {
  switch (emission.kind) {
    case 'flare':
      return ['flash'];
    case 'shot':
    case 'nano':
      return [emission.kind];
    case 'sfx':
      return [
        SFX_KINDS[emission.bits] ??
          (emission.bits & DETONATE_WEAPON ? 'blast' : emission.bits & FIRE_WEAPON ? 'shot' : 'spark'),
      ];
    case 'explode': {
      const has = (flag: number): boolean => (emission.bits & flag) !== 0;
      const flying: EffectKind[] = has(EXPLODE.nothingFlies) ? [] : [has(EXPLODE.shatter) ? 'shards' : 'debris'];
      return has(EXPLODE.noHeatCloud) ? flying : ['blast', ...flying];
    }
  }
}

export function addEffects(sim: UnitSim, terrain: Terrain, emission: Emission): void {
  const { rig, machine, effects, frame, task } = sim;
  const { piece } = emission;
  if (effects.length >= MAX_EFFECTS) return;
  const matrix = pieceMatrices(rig.model, machine, bodyMatrixOf(sim, terrain))(piece);
  const [origin, toward] = emitRayOf(emission.kind === 'explode' ? undefined : rig.model.pieces[piece], matrix);
  for (const kind of kindsOf(emission)) {
    effects.push({
      kind,
      frame,
      origin,
      direction: unitVector(origin, toward),
      ...(task && (emission.kind === 'shot' || emission.kind === 'nano') && { target: task.target }),
      ...(kind === 'debris' &&
        'bits' in emission && { debris: { piece, matrix: Array.from(matrix), bits: emission.bits } }),
    });
  }
}
