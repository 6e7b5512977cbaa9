import fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { lookAsBsl, skyOf, sunAt, withDiscAt } from '../../src/atmosphere/core';
import { lookOf, runConsoleLine } from '../../src/atmosphere/model';
import { getParam, loadLevel, setParam, stepClock, undo, writeLevelFile } from '../../src/store';
import { fixture } from '../support/files';
import { readLevelFile } from '../support/levels';
import { openStore, REGISTRY } from '../support/store';

const between = (min, max) => fc.double({ min, max, noNaN: true });
const anySky = fc.record({ hour: between(0, 24), bearingDegrees: between(0, 360), cloudCover: between(0, 1) });
const SKY_IDS = ['sky.hour', 'sky.bearing', 'sky.cloudCover', 'fog.followsSky'];
const valuesIn = (store, ids) => ids.map((id) => getParam(store, id));
const fogColourIn = (store) => valuesIn(store, ['fog.red', 'fog.green', 'fog.blue']);
const smallStore = () => openStore(readLevelFile(fixture('levels/v1.sandtable')));

describe('the sun', () => {
  it('stands 90° − latitude + declination high at noon, on its bearing', () => {
    expect(sunAt(12, 180)).toEqual({ yawDegrees: expect.closeTo(180), pitchDegrees: expect.closeTo(90 - 45 + 12) });
    expect(sunAt(12, 30).yawDegrees).toBeCloseTo(30);
    expect(sunAt(0, 180).pitchDegrees).toBeCloseTo(-(90 - 45 - 12));
  });

  it('rises north of east and sets north of west, where the sunrise equation says', () => {
    // cos H = −tan 45° tan 12° gives 102.27°, or 6.818 hours. cos A = sin 12° / cos 45° gives 72.9°.
    expect(sunAt(12 - 6.818, 180)).toEqual({ yawDegrees: expect.closeTo(72.9, 1), pitchDegrees: expect.closeTo(0) });
    expect(sunAt(12 + 6.818, 180).yawDegrees).toBeCloseTo(360 - 72.9, 1);
  });

  it('goes where it is dragged, in the same half of the day', () => {
    const hour = fc.oneof(between(5.5, 11.9), between(12, 18.5));
    fc.assert(
      fc.property(hour, between(1, 359), between(-30, 55), (hour, yawDegrees, pitchDegrees) => {
        const moved = withDiscAt({ hour, bearingDegrees: 180, cloudCover: 0 }, { yawDegrees, pitchDegrees });
        expect(sunAt(moved.hour, moved.bearingDegrees)).toEqual({
          yawDegrees: expect.closeTo(yawDegrees, 0),
          pitchDegrees: expect.closeTo(pitchDegrees, 0),
        });
        expect(moved.hour > 12).toBe(hour >= 12);
      }),
    );
  });
});

describe('the sky', () => {
  it('has no jump in a minute of any day, midnight included', () => {
    const coloursOf = ({ horizon, zenith, ambientAbove, sun, sunIntensity }) => [
      ...horizon,
      ...zenith,
      ...ambientAbove,
      ...sun.map((share) => (share * sunIntensity) / 10),
    ];
    fc.assert(
      fc.property(anySky, (settings) => {
        const later = coloursOf(skyOf({ ...settings, hour: (settings.hour + 1 / 60) % 24 }));
        const changes = coloursOf(skyOf(settings)).map((share, index) => Math.abs(share - later[index]));
        expect(Math.max(...changes)).toBeLessThan(0.06);
      }),
      { numRuns: 1000 },
    );
  });

  it.each(['day', 'dusk', 'overcast', 'night'])('reads back as %s, and is stored by that name', (name) => {
    const store = smallStore();
    setParam(store, 'fog.followsSky', false);
    setParam(store, 'fog.red', 0.5);
    setParam(store, 'fog.sky', name);
    const entries = unzipSync(writeLevelFile(REGISTRY, store.getState().level));
    expect(getParam(store, 'fog.sky')).toBe(name);
    expect(JSON.parse(strFromU8(entries['atmosphere.json']))).toMatchObject({ version: 2, sky: name });
  });

  it('is stored whole', () => {
    const store = smallStore();
    fc.assert(
      fc.property(anySky, fc.boolean(), ({ hour, bearingDegrees, cloudCover }, follows) => {
        for (const [index, value] of [hour, bearingDegrees, cloudCover, follows].entries())
          setParam(store, SKY_IDS[index], value);
        const { level } = store.getState();
        const reopened = readLevelFile({ name: 'a.sandtable', bytes: writeLevelFile(REGISTRY, level) });
        expect(reopened.atmosphere).toEqual(level.atmosphere);
      }),
      { numRuns: 20 },
    );
  });

  it.each([
    ['atmosphere-v2', [17.75, 180, 0.4, false]],
    ['atmosphere-v3', [6.5, 135, 0.7, true]],
  ])('opens from %s', (name, values) => {
    const store = smallStore();
    loadLevel(store, 'Open', readLevelFile(fixture(`levels/${name}.sandtable`)), '');
    expect(valuesIn(store, SKY_IDS)).toEqual(values);
  });
});

describe('a fog that follows the sky', () => {
  function storeInDaylight() {
    const store = smallStore();
    setParam(store, 'fog.preset', 'daylight');
    return store;
  }

  it('takes the colour of the horizon, in the same undo step, and BSL gives that colour', () => {
    const store = storeInDaylight();
    const drag = Symbol();
    for (const hour of [16, 17, 17.75]) setParam(store, 'sky.hour', hour, drag);
    expect(fogColourIn(store)).toEqual([0.86, 0.55, 0.42]);
    expect(lookAsBsl(lookOf(store.getState())).join('\n')).toMatch(/gl_fog_red\s*=\s*0?\.86\b/);
    undo(store);
    expect([getParam(store, 'sky.hour'), ...fogColourIn(store)]).toEqual([15.25, 0.8, 0.88, 0.94]);
  });

  it('stops once a colour is chosen, and starts again when asked', () => {
    const store = storeInDaylight();
    setParam(store, 'fog.red', 0.1);
    setParam(store, 'fog.sky', 'night');
    expect([getParam(store, 'fog.followsSky'), ...fogColourIn(store)]).toEqual([false, 0.1, 0.88, 0.94]);
    setParam(store, 'fog.followsSky', true);
    expect(fogColourIn(store)).toEqual([0.07, 0.1, 0.18]);
  });

  it("leaves the colour of one of Oni's presets, or of a line in the console", () => {
    const store = storeInDaylight();
    runConsoleLine(store, 'gl_fog_red = 1');
    stepClock(store, 1);
    setParam(store, 'sky.hour', 0);
    expect(fogColourIn(store)).toEqual([1, 0.88, 0.94]);
    setParam(store, 'fog.preset', 'lab');
    setParam(store, 'sky.hour', 12);
    expect(fogColourIn(store)).toEqual([0.3, 0.17, 0.15]);
  });
});
