import { describe, expect, it } from 'vitest';
import { parseTraceCall, rigOf } from '../../src/cob/core';
import { STOCK_UNIT, WALKER } from '../../src/cob/model';
import { stepClock } from '../../src/store';
import { openStore } from '../support/store';
import { traceUnit } from '../support/trace';

const trace = (frames, ...calls) => traceUnit(rigOf(WALKER), frames, calls.map(parseTraceCall)).frames;

describe('the walker', () => {
  it('keeps a planted foot in place while it walks', () => {
    const frames = trace(96, 'StartMoving:0@0');
    const foot = frames.map(({ pieces }, frame) => ({
      y: pieces.lfoot.matrix[13],
      z: pieces.lfoot.matrix[14] + (frame * STOCK_UNIT.elmosPerSecond) / 30,
    }));
    // The left heel lands in frame 11 of each 32, and the toe leaves 16 frames later.
    const stance = foot.slice(44, 59);
    for (const { y, z } of stance) expect([y, z]).toEqual([expect.closeTo(2.5, 0), expect.closeTo(stance[0].z, 0)]);
    expect(Math.max(...foot.map(({ y }) => y))).toBeGreaterThan(6);
    expect(frames.flatMap((frame) => frame.errors ?? [])).toEqual([]);
  });

  it('aims, recoils, and spins its dish until it is deactivated', () => {
    const frames = trace(200, 'AimWeapon1:16384,4096@0', 'FireWeapon1@40', 'Deactivate@100');
    expect([frames[40].pieces.torso.rot[1], frames[40].pieces.guns.rot[0]]).toEqual([
      expect.closeTo(Math.PI / 2, 5),
      expect.closeTo(2 * Math.PI - Math.PI / 8, 5),
    ]);
    expect([40, 70].map((frame) => frames[frame].pieces.lbarrel.pos[2])).toEqual([-4, 0]);
    const turn = (frame) => frames[frame + 1].pieces.dish.rot[1] - frames[frame].pieces.dish.rot[1];
    expect([turn(60), turn(199)]).toEqual([expect.closeTo((5 * Math.PI) / 180, 3), 0]);
  });

  it('walks, halts and fires by itself, at 30 frames a second', () => {
    const store = openStore();
    const unit = () => store.getState().sim.cob.units[0];
    stepClock(store, 120);
    expect(unit()).toMatchObject({ frame: 60, travelledMeters: expect.closeTo(45 / 8, 9), effects: [] });
    stepClock(store, 560);
    expect(unit().isMoving).toBe(false);
    expect(unit().effects.map(({ kind }) => kind)).toContain('shot');
  });
});
