// The five planes of the frustum, and its angles.
import { tanHalfFov } from '../../common/camera';
import { clamp } from '../../common/maths';
import { atan2Degrees } from '../../common/portable-maths';
import { depthUnitsOf, frustumValueOf, LOOK_RANGES, ONI_UNITS_PER_METER, type Look, type LookKey } from './fog';

export const METERS_PER_FOOT = 0.3048;
export const PLANES = { near: 'Near', start: 'Start', half: 'Half fog', end: 'End', far: 'Far' };
export type Plane = keyof typeof PLANES;
export const ASPECTS = { '4:3': 4 / 3, '16:10': 16 / 10, '16:9': 16 / 9 };

export function frustumValueAt({ start, end }: Look, plane: Plane): number {
  return { near: 0, start, half: (start + end) / 2, end, far: 1 }[plane];
}

export function metersTo(look: Look, plane: Plane): number {
  return depthUnitsOf(frustumValueAt(look, plane), look.farUnits) / ONI_UNITS_PER_METER;
}

/** The key and value that move a plane to a depth, or as near as it can go. Half fog is moved by moving the start. */
export function changeForPlaneDepth(look: Look, plane: Exclude<Plane, 'near'>, depthMeters: number): [LookKey, number] {
  const units = Math.max(depthMeters * ONI_UNITS_PER_METER, 1);
  if (plane === 'far')
    return ['farUnits', clamp(Number(units.toPrecision(3)), LOOK_RANGES.farUnits.min, LOOK_RANGES.farUnits.max)];
  const value = frustumValueOf(units, look.farUnits);
  const wanted = plane === 'half' ? 2 * value - look.end : value;
  return [plane === 'end' ? 'end' : 'start', Number(clamp(wanted, 0, 1).toFixed(6))];
}

export function horizontalFovDegrees(verticalDegrees: number, aspect: number): number {
  return 2 * atan2Degrees(aspect * tanHalfFov(verticalDegrees), 1);
}
