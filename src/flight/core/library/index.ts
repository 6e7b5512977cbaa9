// A script for a Warcraft map, which gives the natural fly height of any point while the game runs.
import { formatDecimal } from '../../../common/text';
import { WARCRAFT_UNITS_PER_METER, type OnProgress } from '../../../terrain/core';
import type { Airspace, FlyRules } from '../rules';
import { bakeHeights } from './baked-heights';
import { jassLibrary } from './jass-library';
import { nameInComment } from './literals';
import { luaLibrary } from './lua-library';

export { bakingProblemOf } from './baked-heights';

export const LIBRARY_LANGUAGES = { jass: 'Plain JASS', vjass: 'vJass', lua: 'Lua' } as const;
export type LibraryLanguage = keyof typeof LIBRARY_LANGUAGES;

export interface LibrarySettings {
  readonly language: LibraryLanguage;
  /** Whether it works the article's rule out from the game's ground, in place of holding the map's heights. */
  readonly isInGame: boolean;
}

const TILE_UNITS = 128;

const USAGE = `For units whose movement type is Fly. Nothing has to be set up first.
  GetNaturalFlyHeight(x, y)        the absolute height there of a flyer whose own fly height is 0
  GetUnitAbsoluteHeight(unit)      that height under the unit, plus its fly height
  SetUnitAbsoluteHeight(unit, z)   sets its fly height so that it is at z now
  HoldUnitAbsoluteHeight(unit, z)  keeps it at z as it moves, 32 times a second
  ReleaseUnitAbsoluteHeight(unit)  stops that, and leaves its fly height as it is`;

const IN_GAME_INTRODUCTION = `Natural fly height for any map, from Sandtable.
It works out the rule of iNfraNe's article from the ground, so it needs no renewing. It does not count trees.
GetLocationZ can differ between players' machines, so use these heights only for what is seen, and make
the first call for all players: a game in which they decide anything can fall out of sync.`;

function modelInWords({ model, maximizeRadius, smoothLevels }: FlyRules): string {
  return model === 'article'
    ? "the rule of iNfraNe's article, without trees"
    : `the engine model, with trees (MaximizeRadius ${maximizeRadius}, SmoothLevels ${smoothLevels})`;
}

function bakedIntroduction(mapName: string, rules: FlyRules): string {
  return `Natural fly height for the map "${nameInComment(mapName)}", from Sandtable.
Baked by ${modelInWords(rules)}.
It is the same on every player's machine. Export it again whenever the map's ground, water or trees change.`;
}

/** What the user should know of this library before relying on it. */
export function libraryWarnings({ terrain, props, destructables, rules }: Airspace, isInGame: boolean): string[] {
  const cellUnits = terrain.cellMeters * WARCRAFT_UNITS_PER_METER;
  const warnings: string[] = [];
  if (!isInGame && cellUnits !== TILE_UNITS)
    warnings.push(`This terrain's cells are ${formatDecimal(cellUnits, 2)} units wide, and a map's are ${TILE_UNITS}.`);
  if (props.length > 0 && (isInGame || rules.model === 'article'))
    warnings.push("The article's rule leaves out trees, which lift flyers too. Bake the engine model to count them.");
  if (destructables && isInGame)
    warnings.push("The ground does not tell how far the map's bridges lift flyers. Bake the heights to count them.");
  return warnings;
}

export function flyLibrary(
  airspace: Airspace,
  mapName: string,
  { language, isInGame }: LibrarySettings,
  onProgress?: OnProgress,
): string {
  const baked = isInGame ? undefined : bakeHeights(airspace, mapName, onProgress);
  const introduction = `${baked ? bakedIntroduction(mapName, airspace.rules) : IN_GAME_INTRODUCTION}\n\n${USAGE}`;
  return language === 'lua' ? luaLibrary(introduction, baked) : jassLibrary(introduction, baked, language === 'vjass');
}
