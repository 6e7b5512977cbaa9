import type { Level, LevelContent, LevelDocument } from '../../store';
import { LOOK_KEYS, type Atmosphere } from '../core';

export function documentsOf(atmosphere: Atmosphere): LevelDocument[] {
  const { scripts, hour, bearingDegrees, cloudCover, fogFollowsSky } = atmosphere;
  const sky = [hour, bearingDegrees, cloudCover, fogFollowsSky];
  return [
    ...scripts.map(({ name, bytes }) => ({ key: `scripts/${name}`, name, content: [bytes] })),
    { key: 'look', name: 'the fog', content: [...sky, ...LOOK_KEYS.map((key) => atmosphere[key])] },
  ];
}

export function contentsOf({ atmosphere }: Level): LevelContent[] {
  return [
    {
      id: 'bsl',
      label: 'Oni scripts',
      names: atmosphere.scripts.map(({ name }) => name),
      optional: {
        effect: 'The page still opens with the fog that they have set.',
        leaveOut: (level) => ({ ...level, atmosphere: { ...level.atmosphere, scripts: [] } }),
      },
    },
    { id: 'scenery', label: 'Scenery', names: atmosphere.scenery?.files.map(({ name }) => name) ?? [] },
  ];
}
