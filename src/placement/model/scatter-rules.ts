import type { State } from '../../store';
import type { TreeType } from '../../terrain/core';
import { hasKind, kindsToScatter, plantableTypesOf, type Scatter } from '../core';

const ANY_HEIGHT = { min: -Infinity, max: Infinity };

/** A range that was set the wrong way round means the same. */
const between = (a: number, b: number): Scatter['slopeDegrees'] => ({ min: Math.min(a, b), max: Math.max(a, b) });

/** On a Warcraft level: those that were chosen, or else the map's commonest tree. */
export function scatteredTypesIn({ level, ui }: State): TreeType[] {
  const types = plantableTypesOf(level);
  const chosen = types.filter(({ id }) => ui.place.mapTypes.includes(id));
  return chosen.length > 0 ? chosen : types.slice(0, 1);
}

export function scatteredKindsIn(state: State): string[] {
  const { level, ui } = state;
  const types = scatteredTypesIn(state);
  if (types.length > 0) return types.map(({ id }) => id);
  return kindsToScatter(ui.place, (kind) => hasKind(level.placement, kind));
}

/** What the panel says of a scatter. The stroke says the rest. */
export function scatterRulesIn(
  state: State,
): Omit<Scatter, 'x' | 'z' | 'radiusMeters' | 'strength' | 'seed' | 'symmetry'> {
  const { place } = state.ui;
  return {
    kinds: scatteredKindsIn(state),
    spacingMeters: place.spacing,
    density: place.densityPercent / 100,
    scale: place.scale,
    variation: place.variationPercent / 100,
    slopeDegrees: between(place.slopeMin, place.slopeMax),
    heightMeters: place.limitsHeight ? between(place.heightMin, place.heightMax) : ANY_HEIGHT,
    isTilted: place.tilts,
  };
}
