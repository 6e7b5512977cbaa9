// A whole mechanic that only the tests have: beacons that stand on the level and burn fuel. It shows that one folder
// is enough, and is the example to copy for a new one.
import { Flame } from 'lucide';
import { InputError } from '../../src/common/errors';
import { field } from '../../src/common/params';
import { numberIn, v } from '../../src/common/schema';
import { decodeText, encodeText } from '../../src/common/text';
import { editPart, levelParam, notify, updateSim, type Mechanic, type ThingKind } from '../../src/store';

const metersSchema = numberIn({ min: -1e9, max: 1e9 });
const beaconSchema = v.object({ x: metersSchema, z: metersSchema, headingDegrees: numberIn({ min: -180, max: 180 }) });
const beaconsSchema = v.object({ list: v.array(beaconSchema), fuelPerTick: numberIn({ min: 0, max: 10 }) });

type Beacons = v.InferOutput<typeof beaconsSchema>;

declare module '../../src/store/state' {
  interface Level {
    readonly beacons: Beacons;
  }
  interface Sim {
    readonly beacons: { fuelBurnt: number };
  }
}

const BEACON: ThingKind = {
  id: 'beacon',
  noun: 'Beacon',
  order: 20,
  tool: { key: 'O', icon: Flame, help: 'Click to add a beacon.' },
  limit: 50,
  list: ({ beacons }) => beacons.list,
  withList: (level, list) => ({ ...level, beacons: { ...level.beacons, list } }),
  create: (_, stance) => stance,
};

/** A line for each beacon: metres east, then metres south. */
function parseBeacons(name: string, text: string): Beacons['list'] {
  return text
    .trim()
    .split('\n')
    .map((line, index) => {
      const [x = NaN, z = NaN] = line.split(' ').map(Number);
      if (Number.isNaN(x + z)) throw new InputError(`${name}:${index + 1}: a beacon needs two numbers.`);
      return { x, z, headingDegrees: 0 };
    });
}

export const mechanic: Mechanic<Beacons, { fuelBurnt: number }> = {
  key: 'beacons',
  label: 'Beacons',
  section: { version: 1, write: (beacons) => ({ data: beacons }), read: (source) => source.data(beaconsSchema) },
  initial: () => ({ list: [], fuelPerTick: 1 }),
  onNewGround: (beacons, change) => (change.kind === 'moved' ? beacons : { ...beacons, list: [] }),
  sim: {
    fit: (old) => old ?? { fuelBurnt: 0 },
    tick(part, { level: { beacons } }) {
      part.fuelBurnt += beacons.fuelPerTick * beacons.list.length;
    },
  },
  params: [
    levelParam('beacons', {
      kind: 'number',
      id: 'beacons.fuel',
      label: 'Fuel',
      help: 'What each beacon burns in a tick.',
      unit: 'g',
      min: 0,
      max: 10,
      decimals: 1,
      initial: 1,
      ...field('fuelPerTick'),
    }),
    {
      kind: 'number',
      id: 'beacons.burnt',
      label: 'Burnt',
      help: 'The fuel that has been burnt so far.',
      unit: 'g',
      min: 0,
      max: Infinity,
      decimals: 0,
      read: ({ sim }) => sim.beacons.fuelBurnt,
    },
  ],
  modes: [{ id: 'watch', label: 'Watch', help: 'Tend the beacons', icon: Flame, order: 9, kind: 'layout' }],
  commands: [
    {
      id: 'beacons.douse',
      label: 'Douse the beacons',
      help: 'Put them out, and count from nothing',
      modes: ['watch'],
      keys: ['KeyU'],
      hint: { text: 'douse' },
      run({ store }) {
        editPart(store, 'Douse the beacons', 'beacons', (beacons) => ({ ...beacons, fuelPerTick: 0 }));
        updateSim(store, 'beacons', () => ({ fuelBurnt: 0 }));
      },
    },
  ],
  things: [BEACON],
  importers: [
    {
      id: 'beacons',
      label: 'A list of beacons',
      order: 60,
      fileTypes: [{ extension: 'beacons', role: 'document', isText: true }],
      async read([file]) {
        const list = parseBeacons(file.path, decodeText(await file.read()));
        return {
          apply: (level) => BEACON.withList(level, list),
          show: (store) => notify(store, 'info', `Lit ${list.length} from ${file.path}.`),
        };
      },
    },
  ],
  exporters: [
    {
      id: 'beacons',
      label: 'Beacons (.beacons)',
      group: 'For the watch',
      async writeLevel(_, { beacons }) {
        return { bytes: encodeText(beacons.list.map(({ x, z }) => `${x} ${z}\n`).join('')), warnings: [] };
      },
    },
  ],
};
