// The parameters of the material that the Paint tool has chosen, and the edits that are not parameters.
import { InputError } from '../../common/errors';
import { linearScale, logScale, type Param, type ParamValue, type SliderScale } from '../../common/params';
import { editPart, type Gesture, type State, type Store } from '../../store';
import {
  changeMaterial,
  MATERIALS,
  materialsOf,
  MAX_HEIGHT_METERS,
  MAX_SHORE_METERS,
  stockMaterialsOf,
  TEXTURE_METERS_RANGE,
  type GroundMaterial,
  type Material,
  type Pattern,
  type Terrain,
} from '../core';

export const PAINT_MATERIAL_ID = 'tool.paint.material';

type Change = Partial<GroundMaterial>;

export function chosenMaterialIdIn({ ui }: State): Material {
  return ui.toolbox.paint.material;
}

export function chosenMaterialIn(state: State): GroundMaterial {
  return materialsOf(state.level.terrain.shading)[MATERIALS.indexOf(chosenMaterialIdIn(state))]!;
}

/** The chosen material as the level's climate has it. */
export function stockMaterialIn(state: State): GroundMaterial {
  return stockMaterialsOf(state.level.terrain.shading)[MATERIALS.indexOf(chosenMaterialIdIn(state))]!;
}

export function editMaterial(store: Store, step: string, id: Material, change: Change, gesture?: Gesture): void {
  editPart(store, step, 'terrain', (terrain) => changeMaterial(terrain, id, change), gesture);
}

/** Reads and writes the chosen material. A reset restores what the climate has. `isOff` marks a value that is only offered. */
function ofChosen<Value extends ParamValue>(
  valueOf: (material: GroundMaterial, terrain: Terrain) => Value,
  changeTo: (value: Value, material: GroundMaterial, terrain: Terrain) => Change,
  isOff: (material: GroundMaterial) => boolean = () => false,
): { read(state: State): Value; initialIn(state: State): Value; write(state: State, value: Value): State } {
  const read = (state: State): Value => valueOf(chosenMaterialIn(state), state.level.terrain);
  return {
    read,
    initialIn: (state) => valueOf(stockMaterialIn(state), state.level.terrain),
    write(state, value) {
      if (value === read(state) && !isOff(chosenMaterialIn(state))) return state;
      const { level } = state;
      const change = changeTo(value, chosenMaterialIn(state), level.terrain);
      return {
        ...state,
        level: { ...level, terrain: changeMaterial(level.terrain, chosenMaterialIdIn(state), change) },
      };
    },
  };
}

const PATTERN_LABELS: Readonly<Record<Pattern, string>> = {
  turf: 'Turf',
  soil: 'Soil',
  rock: 'Rock',
  sand: 'Ripples',
  snow: 'Snow',
  gravel: 'Gravel',
  paving: 'Cobbles',
};

export const USUAL_TEXTURE_METERS = 4;

const LOOK_PARAMS: readonly Param<State>[] = [
  {
    kind: 'choice',
    id: 'material.pattern',
    label: 'Pattern',
    help: "The fine detail in the chosen material's colour. Tufts of grass grow on turf.",
    choices: PATTERN_LABELS,
    ...ofChosen<string>(
      ({ pattern }) => pattern,
      (pattern) => ({ pattern: pattern as Pattern }),
    ),
  },
  {
    kind: 'number',
    id: 'material.textureSize',
    label: 'Texture size',
    help: "How wide one copy of the chosen material's own texture is on the ground.",
    unit: 'm',
    ...TEXTURE_METERS_RANGE,
    decimals: 2,
    slider: () => logScale(0.5, 200),
    ...ofChosen<number>(
      ({ texture }) => texture?.widthMeters ?? USUAL_TEXTURE_METERS,
      (widthMeters, { name, texture }) => {
        if (!texture) throw new InputError(`${name} has no texture. Choose one in the Paint tool's panel first.`);
        return { texture: { ...texture, widthMeters } };
      },
    ),
  },
  {
    kind: 'switch',
    id: 'material.base',
    label: 'Base material',
    help: 'The chosen material covers all ground that no rule and no paint claims.',
    ...ofChosen<boolean>(
      ({ isBase }) => isBase,
      (isBase, { name }) => {
        if (!isBase) throw new InputError(`${name} stays the base until you make another material the base.`);
        return { isBase };
      },
    ),
    // It shows no reset, since it cannot be switched off.
    initialIn: (state) => chosenMaterialIn(state).isBase,
  },
];

/** A rule with a lower and an upper limit, either of which can be off. */
interface RangeRule {
  readonly name: 'Slope' | 'Height';
  readonly minKey: 'minSlopeDegrees' | 'minHeightMeters';
  readonly maxKey: 'maxSlopeDegrees' | 'maxHeightMeters';
  readonly choices: Readonly<Record<'any' | 'over' | 'under' | 'between', string>>;
  readonly quantity: { unit: string; min: number; max: number; slider?: (state: State) => SliderScale };
  /** What each limit starts at. */
  readonly usualOn: (terrain: Terrain) => { min: number; max: number };
}

const SLOPE_RULE: RangeRule = {
  name: 'Slope',
  minKey: 'minSlopeDegrees',
  maxKey: 'maxSlopeDegrees',
  choices: { any: 'Any', over: 'Steeper than', under: 'Flatter than', between: 'Between' },
  quantity: { unit: '°', min: 0, max: 90 },
  usualOn: () => ({ min: 20, max: 30 }),
};

const HEIGHT_RULE: RangeRule = {
  name: 'Height',
  minKey: 'minHeightMeters',
  maxKey: 'maxHeightMeters',
  choices: { any: 'Any', over: 'Above', under: 'Below', between: 'Between' },
  quantity: {
    unit: 'm',
    min: -MAX_HEIGHT_METERS,
    max: MAX_HEIGHT_METERS,
    slider: ({ level: { terrain } }) => linearScale(terrain.shading.valleyMeters, terrain.shading.summitMeters),
  },
  usualOn({ shading: { valleyMeters, summitMeters } }) {
    const at = (altitude: number): number => Math.round(valleyMeters + altitude * (summitMeters - valleyMeters));
    return { min: at(0.2), max: at(0.4) };
  },
};

const toTenths = (value: number): number => Math.round(10 * value) / 10;

function rangeParams({ name, minKey, maxKey, choices, quantity, usualOn }: RangeRule): Param<State>[] {
  const word = name.toLowerCase();
  /** A limit that passes the other one takes it along. */
  const withMin = (min: number, max: number | null): Change => ({
    [minKey]: min,
    [maxKey]: max === null ? null : Math.max(min, max),
  });
  const withMax = (max: number, min: number | null): Change => ({
    [maxKey]: max,
    [minKey]: min === null ? null : Math.min(min, max),
  });

  function kindOf(material: GroundMaterial): string {
    if (material[minKey] === null) return material[maxKey] === null ? 'any' : 'under';
    return material[maxKey] === null ? 'over' : 'between';
  }

  function changeKind(kind: string, material: GroundMaterial, terrain: Terrain): Change {
    const usual = usualOn(terrain);
    const width = usual.max - usual.min;
    const min = material[minKey] ?? Math.max(Math.min(usual.min, (material[maxKey] ?? Infinity) - width), quantity.min);
    const max = material[maxKey] ?? Math.min(Math.max(usual.max, min + width), quantity.max);
    return {
      [minKey]: kind === 'over' || kind === 'between' ? min : null,
      [maxKey]: kind === 'under' || kind === 'between' ? max : null,
    };
  }

  return [
    {
      kind: 'choice',
      id: `material.${word}Rule`,
      label: `${name} rule`,
      help: `The ${word}s at which the chosen material lies without being painted. All of its rules must hold.`,
      choices,
      ...ofChosen(kindOf, changeKind),
    },
    {
      kind: 'number',
      id: `material.min${name}`,
      label: `From ${word}`,
      help: `The least ${word} at which the chosen material lies. Setting it switches that limit on.`,
      decimals: 1,
      ...quantity,
      ...ofChosen<number>(
        (material, terrain) => toTenths(material[minKey] ?? usualOn(terrain).min),
        (min, material) => withMin(min, material[maxKey]),
        (material) => material[minKey] === null,
      ),
    },
    {
      kind: 'number',
      id: `material.max${name}`,
      label: `Up to ${word}`,
      help: `The greatest ${word} at which the chosen material lies. Setting it switches that limit on.`,
      decimals: 1,
      ...quantity,
      ...ofChosen<number>(
        (material, terrain) => toTenths(material[maxKey] ?? usualOn(terrain).max),
        (max, material) => withMax(max, material[minKey]),
        (material) => material[maxKey] === null,
      ),
    },
  ];
}

const OTHER_RULE_PARAMS: readonly Param<State>[] = [
  {
    kind: 'switch',
    id: 'material.spreadsUphill',
    label: 'Spreads uphill',
    help: 'Toward the summits, the chosen material takes gentler slopes too, as bare rock does.',
    ...ofChosen<boolean>(
      ({ spreadsUphill }) => spreadsUphill,
      (spreadsUphill) => ({ spreadsUphill }),
    ),
  },
  {
    kind: 'switch',
    id: 'material.slidesOff',
    label: 'Slides off cliffs',
    help: 'On steep ground, the chosen material starts higher up, as snow does.',
    ...ofChosen<boolean>(
      ({ slidesOff }) => slidesOff,
      (slidesOff) => ({ slidesOff }),
    ),
  },
  {
    kind: 'number',
    id: 'material.shore',
    label: 'Shore rule',
    help: 'The chosen material lies only under water and up to this height above it. 0 is no limit.',
    unit: 'm',
    min: 0,
    max: MAX_SHORE_METERS,
    decimals: 1,
    ...ofChosen<number>(
      ({ shoreMeters }) => shoreMeters ?? 0,
      (meters) => ({ shoreMeters: meters || null }),
    ),
  },
];

export const MATERIAL_PARAMS: readonly Param<State>[] = [
  ...LOOK_PARAMS,
  ...rangeParams(SLOPE_RULE),
  ...rangeParams(HEIGHT_RULE),
  ...OTHER_RULE_PARAMS,
];
