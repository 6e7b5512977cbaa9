import type { Level, LevelContent } from '../../store';
import { isCutFromPlanet } from './state';
import { STOCK_PLANET } from './stock';

export function contentsOf(level: Level): LevelContent[] {
  const content = { id: 'planet', label: 'The planet', names: ['Its whole graph'] };
  // The clouds and the sea's colour come from it.
  if (isCutFromPlanet(level)) return [content];
  if (JSON.stringify(level.planet.definition) === JSON.stringify(STOCK_PLANET.definition)) return [];
  const leaveOut = (whole: Level): Level => ({ ...whole, planet: STOCK_PLANET });
  return [
    { ...content, optional: { effect: 'This level was not cut from it, so the page looks the same.', leaveOut } },
  ];
}
