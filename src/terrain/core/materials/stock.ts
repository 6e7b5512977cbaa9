// The materials that each climate starts with.
import { memoByIdentity } from '../../../common/memo';
import { MATERIALS, type Material } from '../paint';
import type { Climate, Shading, Terrain } from '../terrain';
import type { GroundMaterial, Pattern, Rules } from './material';

const NO_RULES: Rules = {
  minSlopeDegrees: null,
  maxSlopeDegrees: null,
  minHeightMeters: null,
  maxHeightMeters: null,
  shoreMeters: null,
  spreadsUphill: false,
  slidesOff: false,
};

const ROCK_DEGREES = 39;
const SNOW_ALTITUDE = 0.64;
const BASE = { isBase: true };
const CLIFFS = { minSlopeDegrees: ROCK_DEGREES, spreadsUphill: true };
const SHORE = { shoreMeters: 0.7 };
/** For a material that lies over rock, and must leave it bare. */
const GENTLE_SHORE = { ...SHORE, maxSlopeDegrees: ROCK_DEGREES };

function material(name: string, colour: number, pattern: Pattern, rest: Partial<GroundMaterial> = {}): GroundMaterial {
  return { name, colour, pattern, isBase: false, ...NO_RULES, ...rest };
}

/** Grass, dirt, sand and snow look the same in every climate, so a climate's own ground takes the last three places. */
function materialsByClimate(summits: Partial<Rules>): Record<Climate, Record<Material, GroundMaterial>> {
  const usual = {
    grass: material('Grass', 0x7b9f50, 'turf'),
    dirt: material('Dirt', 0x96734b, 'soil'),
    rock: material('Rock', 0x9d9891, 'rock', CLIFFS),
    sand: material('Sand', 0xdcc99a, 'sand'),
    snow: material('Snow', 0xf2f5fa, 'snow'),
    extra1: material('Moss', 0x587640, 'turf'),
    extra2: material('Gravel', 0x9b9488, 'gravel'),
    extra3: material('Cobbles', 0x9a9185, 'paving'),
  };
  const { grass, rock, sand, snow } = usual;
  return {
    meadow: { ...usual, grass: { ...grass, ...BASE }, sand: { ...sand, ...SHORE }, snow: { ...snow, ...summits } },
    snow: {
      ...usual,
      rock: { ...rock, colour: 0x66768c },
      snow: { ...snow, ...summits },
      extra1: material('Snowfield', 0xdae4ed, 'snow', BASE),
      extra2: material('Shingle', 0x8f9aa2, 'gravel', GENTLE_SHORE),
    },
    desert: {
      ...usual,
      rock: { ...rock, colour: 0xa26949 },
      sand: { ...sand, ...SHORE },
      extra1: material('Dunes', 0xc8a367, 'sand', BASE),
      extra2: material('Caprock', 0xe8d3ae, 'soil', summits),
    },
    ash: {
      ...usual,
      rock: { ...rock, colour: 0x4c4850 },
      extra1: material('Ash', 0x656464, 'soil', BASE),
      extra2: material('Shingle', 0x8f8674, 'gravel', GENTLE_SHORE),
      extra3: material('Pale ash', 0xa9a4a0, 'snow', summits),
    },
  };
}

/** Splat maps count a climate's own ground as one of the first five materials, for as long as it has its stock name. */
const SPLAT_STAND_INS: Readonly<Record<Climate, Partial<Record<Material, Material>>>> = {
  meadow: {},
  snow: { extra1: 'snow', extra2: 'sand' },
  desert: { extra1: 'sand', extra2: 'sand' },
  ash: { extra1: 'dirt', extra2: 'sand', extra3: 'dirt' },
};

export const stockMaterialsOf = memoByIdentity((shading: Shading): readonly GroundMaterial[] => {
  const { climate, valleyMeters, summitMeters } = shading;
  const minHeightMeters = valleyMeters + SNOW_ALTITUDE * (summitMeters - valleyMeters);
  const byId = materialsByClimate({ minHeightMeters, slidesOff: true })[climate];
  return MATERIALS.map((id) => byId[id]);
});

/** In the order of MATERIALS. */
export function materialsOf(shading: Shading): readonly GroundMaterial[] {
  return shading.materials ?? stockMaterialsOf(shading);
}

/** For each material, the channel of the splat maps that holds it. */
export function splatChannelsOf(shading: Shading): number[] {
  return MATERIALS.map((id, index) => {
    const hasStockName = materialsOf(shading)[index]!.name === stockMaterialsOf(shading)[index]!.name;
    return MATERIALS.indexOf((hasStockName && SPLAT_STAND_INS[shading.climate][id]) || id);
  });
}

/** Returns the same terrain if nothing changes. A new base takes over from the old one. */
export function changeMaterial(terrain: Terrain, id: Material, change: Partial<GroundMaterial>): Terrain {
  const before = materialsOf(terrain.shading);
  const changed = before[MATERIALS.indexOf(id)]!;
  if (Object.entries(change).every(([key, value]) => changed[key as keyof GroundMaterial] === value)) return terrain;
  const materials = before.map((each) => {
    if (each === changed) return { ...each, ...change };
    return change.isBase && each.isBase ? { ...each, isBase: false } : each;
  });
  return { ...terrain, shading: { ...terrain.shading, materials } };
}
