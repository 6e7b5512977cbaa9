import { describe, expect, it } from 'vitest';
import { aimOf, columnIndexOf, rowIndexOf, rowOf, swingOf, withCell, withTable } from '../../src/mounts/core';
import { STOCK_TABLES } from '../../src/mounts/model/stock';
import { groundOf, NORTH, riding, SPRINT, W } from './course';

const dummy = (x, north, isGiant = false) => ({ x, z: -north, headingDegrees: 180, isGiant });
const equip = (weapon) => ({ kind: 'equip', weapon });

function edited(kind, row, column, text) {
  const table = STOCK_TABLES[kind];
  return withTable(STOCK_TABLES, kind, withCell(table, rowIndexOf(table, row), columnIndexOf(table, column), text));
}

describe('the snowplow', () => {
  function ram(cmPerSecond, settings = {}) {
    const tables = edited('saddles', 'Horse', 'SprintEnduranceDrain', '0');
    const { go, ride } = riding({ tables, dummies: [dummy(0.2, 6)], ...settings });
    let highest = 0;
    // The speed is held, to meet the dummy at exactly that.
    go({}, 70, ({ motion, dummies }) => {
      [motion.speedCmPerSecond, highest] = [cmPerSecond + 700 / 60, Math.max(highest, dummies[0].liftMeters)];
    });
    return { ...ride.dummies[0], highest };
  }

  it('pushes without damage below the middle of the sprint range, and throws with damage above it', () => {
    const light = ram(970);
    const heavy = ram(980);
    expect(light).toMatchObject({ report: 'Light', damageTaken: 0, highest: 0 });
    expect(light.x).toBeGreaterThan(0.8);
    // SnowplowDamage × Strength × m/s, once, since the hit makes it immune.
    expect([heavy.damageTaken, heavy.highest > 0.9]).toEqual([expect.closeTo(0.3 * 10 * 9.8), true]);
    expect(ram(1200).damageTaken).toBeCloseTo(36);
  });

  it("goes by each animal's own rule", () => {
    expect(['Horse', 'Rhino'].map((saddle) => ram(600, { saddle }).isThrown)).toEqual([false, true]);
  });

  it('does nothing to a giant', () => {
    expect(ram(1200, { dummies: [dummy(0.2, 6, true)] })).toMatchObject({
      report: 'Unmoved',
      damageTaken: 0,
      x: 0.2,
      z: -6,
    });
  });

  it('misses what is outside its sphere, until that is made larger', () => {
    const dummies = [dummy(1.6, 6)];
    expect(ram(900, { dummies }).report).toBe('');
    expect(ram(900, { dummies, tables: edited('animals', 'Horse', 'SnowplowRadius', '150') }).report).toBe('Light');
  });
});

describe('a weapon', () => {
  function strike(weapon, target, { look = {}, presses = 1, ...settings } = {}) {
    const { go, order, ride } = riding({ dummies: [target], ...settings });
    order(equip(weapon));
    go(look, 60);
    for (let press = 0; press < presses; press++) {
      go({ ...look, orders: [{ kind: 'attack' }] }, 1);
      go(look, press < presses - 1 ? 29 : 200);
    }
    return { damage: ride.dummies[0].damageTaken, refusal: ride.refusal?.text };
  }
  const beside = dummy(1.3, 0.6);
  const right = { lookYawDegrees: 50 };

  it.each([
    ['Sword', 30, beside, right],
    ['Mace', 38, beside, right],
    ['Axe', 35, beside, right],
    ['Spear', 32, dummy(1.5, 1.2), right],
    ['Lance', 70, dummy(0.2, 3), {}],
    ['Bow', 26, dummy(1.7, 24), { lookPitchDegrees: 11.6 }],
  ])('%s hits once for %d where the camera aims, and not on the other side', (weapon, damage, target, look) => {
    expect(strike(weapon, target, { look }).damage).toBe(damage);
    expect(strike(weapon, target, { look: { lookYawDegrees: -70 } }).damage).toBe(0);
  });

  it('has its own box in the swing that it shares', () => {
    const tables = edited('weapons', 'Mace', 'CollisionOffsetX', '200');
    const far = dummy(2.1, 1.2);
    expect(['Sword', 'Mace'].map((weapon) => strike(weapon, far, { look: right, tables }).damage)).toEqual([0, 38]);
  });

  it('goes through its chain when the attack is asked for again in time', () => {
    expect(strike('Sword', beside, { look: right, presses: 2 }).damage).toBeCloseTo(30 * (1 + 1.1));
    expect(strike('Sword', dummy(1.1, 0.8), { look: right, presses: 3 }).damage).toBeCloseTo(30 * (1 + 1.1 + 1.6));
  });

  it('is refused in water or in the saddle if its row says so', () => {
    const terrain = { ...groundOf(), seaMeters: 0.8 };
    expect(strike('Lance', dummy(0.2, 3), { terrain })).toEqual({
      damage: 0,
      refusal: 'Lance cannot be used in water.',
    });
    expect(strike('Sword', beside, { terrain, look: right }).damage).toBe(30);
    const { order } = riding({ tables: edited('weapons', 'Sword', 'CanUseWhenMounted', 'False') });
    expect(order(equip('Sword')).refusal.text).toBe('Sword cannot be used when mounted.');
    expect(order('nextWeapon').arms.weapon).toBe('Mace');
  });

  it("takes the lance's camera for its window, and limits the look while it lasts", () => {
    const { go, order } = riding();
    const modes = [];
    order(equip('Lance'), 'attack');
    const { boom } = go({ lookYawDegrees: 90 }, 150, ({ cameraMode }) => modes.push(cameraMode));
    // From 0.05 to 0.9 of 2.6 s.
    expect([modes.indexOf('Lance'), modes.lastIndexOf('Lance')]).toEqual([7, 139]);
    expect([boom.lookYawDegrees, go({ lookYawDegrees: 90 }, 60).boom.lookYawDegrees]).toEqual([
      expect.closeTo(35),
      expect.closeTo(90),
    ]);
  });
});

describe('an aim', () => {
  const slash = rowOf(STOCK_TABLES, 'attacks', 'OneHanded_1');

  it('keeps its side up to the limit, and switches past it', () => {
    expect([40, -14, -16, 150, -170].map((yaw) => aimOf(slash, 1, yaw, 0))).toMatchObject([
      { side: 1, outDegrees: 40 },
      { side: 1, outDegrees: -14 },
      { side: -1, outDegrees: 16 },
      { side: 1, outDegrees: 130 },
      { side: -1, outDegrees: 130 },
    ]);
  });

  it('blends from low to high across the vertical range, and no further', () => {
    const aims = [-40, -12, 0, 6, 40].map((pitch) => aimOf(slash, 1, 60, pitch));
    expect(aims.map(({ highShare }) => highShare)).toEqual([0, 0, 0.5, 0.75, 1]);
    const rises = aims.map((aim) => swingOf(slash, aim, { ...NORTH, y: 0 }, 0.5).direction.y);
    expect([rises[0] === rises[1], rises[1] < rises[2], rises[3] < rises[4]]).toEqual([true, true, true]);
  });
});

it("lands the mount's own attack on what stands before it, and brakes for it", () => {
  const { go, order } = riding({ dummies: [dummy(0, 2.8), dummy(0, -2.8)] });
  order('mountAttack');
  expect(go(SPRINT, 60)).toMatchObject({
    dummies: [{ damageTaken: 25, isThrown: true }, { damageTaken: 0 }],
    motion: { z: 0 },
  });
  expect(go(W, 400).dummies[0]).toMatchObject({ x: 0, z: -2.8, isThrown: false });
});
