import type { LevelDocument } from '../../store';
import { LOOK_KEYS, type Atmosphere } from '../core';

export function documentsOf(atmosphere: Atmosphere): LevelDocument[] {
  const { scripts, hour, bearingDegrees, cloudCover, fogFollowsSky } = atmosphere;
  const sky = [hour, bearingDegrees, cloudCover, fogFollowsSky];
  return [
    ...scripts.map(({ name, bytes }) => ({ key: `scripts/${name}`, name, content: [bytes] })),
    { key: 'look', name: 'the fog', content: [...sky, ...LOOK_KEYS.map((key) => atmosphere[key])] },
  ];
}
