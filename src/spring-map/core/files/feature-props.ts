// How an opened map's features stand in the level as props, and how a prop tells which type of feature it is.
import type { Stance } from '../../../common/maths';
import { modelOf, type Placement, type Prop, type PropModel, type StockKind } from '../../../placement/core';
import { ELMOS_PER_METER } from '../elmos';

/** Our trees are taller than Spring's. */
const STAND_IN_SCALE = 0.6;
const STAND_INS: readonly (readonly [RegExp, StockKind])[] = [
  [/birch|aspen|poplar/i, 'birch'],
  [/treetype|pine|fir|spruce|cedar|conifer/i, 'fir'],
  [/tree|oak|palm|bush|plant|cact|maple|shrub/i, 'oak'],
];
const MAX_NAME_LENGTH = 250;

const standInKindOf = (type: string): StockKind => STAND_INS.find(([sign]) => sign.test(type))?.[1] ?? 'rock';

/** The file name of the level's model for a type. No other model has this extension. */
export const modelFileNameOf = (type: string): string => `${type.toLowerCase().slice(0, MAX_NAME_LENGTH)}.s3o`;
export const isFeatureModel = ({ fileName }: PropModel): boolean => fileName.endsWith('.s3o');

/** A type without a model, as those that the game defines, shows as a tree or a rock that bears its name. */
export function propOfFeature(type: string, stance: Stance, model: PropModel | undefined): Prop {
  if (model) return { ...stance, kind: model.id, scale: 1 };
  return { ...stance, kind: standInKindOf(type), scale: STAND_IN_SCALE, name: type.slice(0, MAX_NAME_LENGTH) };
}

/** Gives the map's own type for a prop that still is one. A prop that was scaled or lifted needs a model of its own. */
export function featureTyper(placement: Placement, types: Iterable<string>): (prop: Prop) => string | undefined {
  const byFileName = new Map([...types].map((type) => [modelFileNameOf(type), type]));
  return ({ kind, scale, name, liftMeters, fixedMeters }) => {
    if (liftMeters || fixedMeters !== undefined) return undefined;
    const model = modelOf(placement, kind);
    if (model) return scale * model.metersPerUnit * ELMOS_PER_METER === 1 ? byFileName.get(model.fileName) : undefined;
    const type = name === undefined ? undefined : byFileName.get(modelFileNameOf(name));
    return type !== undefined && kind === standInKindOf(type) && scale === STAND_IN_SCALE ? type : undefined;
  };
}
