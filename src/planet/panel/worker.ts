import { expose } from 'comlink';
import {
  crossSectionOf,
  cutTile,
  findCoast,
  mapStrip,
  readPlanetFile,
  surveyPlanet,
  surveySite,
  thumbnailsOf,
  writeMap,
  type Planet,
} from '../core';

/** Every message brings a new copy, so one that is used for many tasks is kept, and compiled only once. */
let kept: Planet;

const TASKS = {
  crossSectionOf,
  findCoast,
  readPlanetFile,
  surveyPlanet,
  surveySite,
  thumbnailsOf,
  writeMap,
  keep: (planet: Planet) => void (kept = planet),
  cutTile: (...args: AfterPlanet<typeof cutTile>) => cutTile(kept, ...args),
  mapStrip: (...args: AfterPlanet<typeof mapStrip>) => mapStrip(kept, ...args),
};

type AfterPlanet<Task> = Task extends (planet: Planet, ...rest: infer Rest) => unknown ? Rest : never;
export type Tasks = typeof TASKS;

expose(TASKS);
