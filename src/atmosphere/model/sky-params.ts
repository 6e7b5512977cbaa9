import type { NumberParam, Param } from '../../common/params';
import type { State } from '../../store';
import { NAMED_SKIES, SKY_RANGES, skyNameOf, STOCK_ATMOSPHERE, type SkyName, type SkySettings } from '../core';
import { withAtmosphere } from './state';

function stored(key: keyof SkySettings): Omit<NumberParam<State>, 'id' | 'label' | 'help' | 'unit' | 'decimals'> {
  return {
    kind: 'number',
    ...SKY_RANGES[key],
    initial: STOCK_ATMOSPHERE[key],
    read: ({ level }) => level.atmosphere[key],
    write: (state, value) => withAtmosphere(state, { [key]: value }),
  };
}

export const SKY_PARAMS: readonly Param<State>[] = [
  {
    id: 'sky.hour',
    label: 'Time',
    help: 'The time of day, which moves the sun, the sky and the shadows. You can also drag the sun in the view.',
    unit: 'h',
    decimals: 2,
    ...stored('hour'),
  },
  {
    id: 'sky.bearing',
    label: 'Sun bearing',
    help: "Turns the sun's path: where it stands at noon, clockwise from north.",
    unit: '°',
    decimals: 0,
    ...stored('bearingDegrees'),
  },
  {
    id: 'sky.cloudCover',
    label: 'Cloud cover',
    help: 'From a clear sky at 0 to an overcast one at 1.',
    unit: '',
    decimals: 2,
    ...stored('cloudCover'),
  },
  {
    kind: 'choice',
    id: 'fog.sky',
    label: 'Sky',
    help: 'Sets the time of day and the cloud cover. As in Oni, fog does not touch the sky.',
    choices: { day: 'Day', dusk: 'Dusk', overcast: 'Overcast', night: 'Night' } satisfies Record<SkyName, string>,
    initial: 'day',
    read: ({ level }) => skyNameOf(level.atmosphere),
    write: (state, name) => withAtmosphere(state, NAMED_SKIES[name as SkyName]),
  },
  {
    kind: 'switch',
    id: 'fog.followsSky',
    label: 'Follow the sky',
    help: "Keeps the fog's colour that of the horizon as the sun moves. Choosing a colour switches it off.",
    initial: STOCK_ATMOSPHERE.fogFollowsSky,
    read: ({ level }) => level.atmosphere.fogFollowsSky,
    write: (state, fogFollowsSky) => withAtmosphere(state, { fogFollowsSky }),
  },
];
