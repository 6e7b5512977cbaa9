// The commands that move the globe's camera, and change what it shows.
import { switchCommand, type Command } from '../../../store';
import { CLOUDS_PARAM, type GlobeGoal } from '../globe-ui';
import { IN_PLANET_MODE } from '../mode';
import { globeParam } from '../params';
import { flyGlobe, updateGlobe } from '../ui-changes';

const ON_GLOBE = { ...IN_PLANET_MODE, place: 'Planet › Globe' } as const;

function flightCommand(goal: GlobeGoal, details: Omit<Command, 'id' | 'run'>): Command {
  return { id: `globe.fly.${goal}`, ...ON_GLOBE, ...details, run: ({ store }) => flyGlobe(store, goal) };
}

export const FLY_TO_SITE = flightCommand('site', {
  label: 'Fly down to the site',
  help: 'See from close by where the level would be cut',
  keys: ['KeyG'],
  row: 'flights',
  hint: { text: 'go to the site', order: 103 },
});

export const FLY_TO_ORBIT = flightCommand('orbit', { label: 'Back to orbit', help: 'See the whole planet' });

export const GLOBE_COMMANDS: readonly Command[] = [
  {
    id: 'globe.siteAtCentre',
    label: 'Site at the centre',
    help: 'Move the site to the middle of the picture',
    keys: ['KeyX'],
    row: 'site',
    ...ON_GLOBE,
    run: ({ store }) => updateGlobe(store, { wantsSiteAtCentre: true }),
  },
  FLY_TO_SITE,
  flightCommand('level', {
    label: 'Fly to the level',
    help: 'Fly down to where the level was cut, or else to the site',
    keys: ['KeyL'],
    row: 'flights',
  }),
  FLY_TO_ORBIT,
  flightCommand('up', {
    label: 'Whole planet',
    help: 'Climb until all of the planet is in view',
    keys: ['KeyF'],
    row: 'picture',
    hint: { text: 'whole planet', order: 104 },
  }),
  flightCommand('north', { label: 'North up', help: 'Turn the camera to the north', keys: ['KeyN'], row: 'picture' }),
  switchCommand(globeParam(CLOUDS_PARAM), {
    keys: ['KeyC'],
    row: 'picture',
    hint: { text: 'clouds', order: 105 },
    ...ON_GLOBE,
  }),
];
