import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { eraseProps } from '../../src/placement/core';
import {
  addProps,
  addThing,
  BOX,
  changeThings,
  flagProps,
  listRowsIn,
  pickableIn,
  PROP,
  PROP_SCATTER,
  propThings,
  renameProp,
  shifted,
  toggleInSelection,
} from '../../src/placement/model';
import {
  cancelGesture,
  edit,
  getParam,
  goToStep,
  redo,
  selectAll,
  setParam,
  undo,
  writeLevelFile,
} from '../../src/store';
import { pathThrough, withPaths } from '../../src/terrain/core';
import { readLevelFile } from '../support/levels';
import { near, propAt, propsIn, run, selectedItems, selectProps, storeWith } from '../support/placing';
import { kindOf, noticesIn, REGISTRY } from '../support/store';
import { terrainOf } from '../support/terrain';

const row = (count) =>
  Array.from({ length: count }, (_, index) => propAt('fir', 10 * index, 0, { name: `tree ${index}` }));
const selectedNames = (store) => selectedItems(store).map(({ name }) => name);
const eraseAt = (store, x) =>
  edit(store, 'Erase', (level) => PROP.withList(level, eraseProps(level.placement.props, { x, z: 0 }, 4, 'none')));

describe('a selection', () => {
  it('stays on its props as others go and come back', () => {
    const store = storeWith(row(4));
    selectProps(store, 1, 3);
    eraseAt(store, 0);
    expect(selectedNames(store)).toEqual(['tree 1', 'tree 3']);
    eraseAt(store, 10);
    expect(store.getState().ui.selection).toMatchObject([{ index: 1, item: { name: 'tree 3' } }]);
    goToStep(store, 0);
    expect(store.getState().ui.selection).toMatchObject([{ index: 3, item: { name: 'tree 3' } }]);
  });

  it('comes back with what Undo brings back, and goes from copies to their originals', () => {
    const store = storeWith(row(3));
    selectProps(store, 0, 2);
    run(store, 'selection.delete');
    expect([selectedNames(store), propsIn(store).length]).toEqual([[], 1]);
    undo(store);
    expect(selectedNames(store)).toEqual(['tree 0', 'tree 2']);
    run(store, 'selection.duplicate');
    const indices = () => store.getState().ui.selection.map(({ index }) => index);
    expect(indices()).toEqual([3, 4]);
    undo(store);
    expect(indices()).toEqual([0, 2]);
  });

  it('is as it was after a cancelled drag', () => {
    const store = storeWith(row(2));
    const gesture = Symbol();
    selectProps(store, 1);
    addProps(store, [propAt('well', 0, 9)], gesture);
    cancelGesture(store, gesture);
    expect(selectedNames(store)).toEqual(['tree 1']);
  });

  it('never gains a prop that was not selected, whatever is edited, erased, added and redone', () => {
    const act = fc.tuple(fc.constantFrom('move', 'moveOther', 'erase', 'add', 'jump'), fc.nat(7));
    fc.assert(
      fc.property(fc.subarray([0, 1, 2, 3, 4, 5]), fc.array(act, { maxLength: 20, size: 'max' }), (indices, acts) => {
        const store = storeWith(row(6));
        selectProps(store, ...indices);
        const chosen = selectedNames(store);
        for (const [verb, number] of acts) {
          const { level, ui } = store.getState();
          const move = (things) => changeThings(store, 'Move', shifted(level, things, { x: 0, z: 0.25 }));
          if (verb === 'move') move(ui.selection);
          if (verb === 'moveOther') move(propThings(level).slice(number, number + 1));
          if (verb === 'erase') eraseAt(store, 10 * number);
          if (verb === 'add')
            edit(store, 'Add', () => PROP.withList(level, [...propsIn(store), propAt('oak', 70, 0, { name: 'new' })]));
          if (verb === 'jump') goToStep(store, number);
          const before = ui.selection.map(({ item }) => item.name);
          const stillThere = before.filter((name) => propsIn(store).some((prop) => prop.name === name));
          expect(chosen).toEqual(expect.arrayContaining(selectedNames(store)));
          if (verb !== 'jump') expect(selectedNames(store)).toEqual(stillThere);
          for (const { index, item } of store.getState().ui.selection) expect(propsIn(store)[index]).toBe(item);
        }
      }),
      { numRuns: 150 },
    );
  });

  it('gains what is toggled into it, and loses what is toggled again', () => {
    const store = storeWith(row(3));
    const [first, second] = propThings(store.getState().level);
    for (const things of [[first], [first, second], [first]]) toggleInSelection(store, things);
    expect(selectedNames(store)).toEqual(['tree 1']);
  });
});

describe('a cottage and a box, selected together', () => {
  function both() {
    const store = storeWith([propAt('cottage', 10, 0)]);
    addThing(store, BOX, { x: 30, z: 0, headingDegrees: 0 });
    selectAll(store, [
      { kind: PROP, index: 0 },
      { kind: BOX, index: 0 },
    ]);
    return store;
  }

  it('turn, grow and move about their middle, by the fields', () => {
    const store = both();
    setParam(store, 'selection.heading', 90);
    expect(selectedItems(store)).toMatchObject([
      near({ x: 20, z: -10, headingDegrees: 90 }),
      near({ x: 20, z: 10, headingDegrees: 90 }),
    ]);
    setParam(store, 'selection.size', 2);
    setParam(store, 'selection.east', -5);
    setParam(store, 'selection.lift', 1.5);
    expect(selectedItems(store)).toMatchObject([
      near({ x: -5, z: -20, scale: 2, liftMeters: 1.5 }),
      near({ x: -5, z: 20, widthMeters: 8, heightMeters: 6 }),
    ]);
    expect(selectedItems(store)[1]).not.toHaveProperty('liftMeters');
  });

  it('stop together at the edge', () => {
    const store = both();
    setParam(store, 'selection.east', 5000);
    expect(selectedItems(store).map(({ x }) => x)).toEqual([108, 128]);
  });

  it('are copied and deleted in one step each', () => {
    const store = both();
    run(store, 'selection.duplicate');
    const [cottage, box] = selectedItems(store);
    expect([box.x - cottage.x, box.x < 10]).toEqual([expect.closeTo(20), true]);
    run(store, 'selection.delete');
    expect(store.getState().history.earlier.map(({ name }) => name)).toEqual([
      'Add box',
      'Duplicate 2 things',
      'Delete 2 things',
    ]);
    undo(store);
    redo(store);
    expect(store.getState().level.placement).toMatchObject({ props: [{ x: 10 }], boxes: [{ x: 30 }] });
  });
});

describe('props', () => {
  it.each(['isLocked', 'isHidden'])('with %s are not moved, erased, deleted or selected with all', (flag) => {
    const store = storeWith(row(2));
    flagProps(store, propThings(store.getState().level, [0]), flag, true);
    const [kept] = propsIn(store);
    selectProps(store, 0, 1);
    run(store, 'selection.turn.right');
    run(store, 'selection.delete');
    eraseAt(store, 0);
    expect(propsIn(store)).toEqual([kept]);
    expect(() => setParam(store, 'selection.east', 5)).toThrow('locked or hidden');
    run(store, 'selection.all');
    expect(store.getState().ui.selection.filter(({ kind }) => kind === PROP)).toEqual([]);
  });

  it('keep what was done to them in the level file, and are as they began once it is taken back', () => {
    const store = storeWith([propAt('tower', 0, 0)]);
    selectProps(store, 0);
    for (const id of ['raiseProps', 'raiseProps', 'tilt']) run(store, `selection.${id}`);
    setParam(store, 'selection.flyOver', 640);
    renameProp(store, store.getState().ui.selection[0], ' <b>Keep</b> ');
    run(store, 'selection.lock');
    const saved = readLevelFile({ name: 'a', bytes: writeLevelFile(REGISTRY, store.getState().level) });
    expect(saved.placement.props).toEqual([
      propAt('tower', 0, 0, {
        liftMeters: 0.5,
        isTilted: true,
        flyOverUnits: 640,
        name: '<b>Keep</b>',
        isLocked: true,
      }),
    ]);
    for (const id of ['props.unlockAll', 'selection.drop', 'selection.tilt']) run(store, id);
    setParam(store, 'selection.hasFlyOver', false);
    renameProp(store, store.getState().ui.selection[0], '');
    expect(propsIn(store)).toStrictEqual([propAt('tower', 0, 0)]);
  });

  it('are not copied past the limit, and not deleted with the last start', () => {
    const store = storeWith(new Array(99_999).fill(0).map(() => propAt('rock', 0, 0)));
    selectProps(store, 0, 1);
    run(store, 'selection.duplicate');
    toggleInSelection(store, [{ kind: kindOf('start'), index: 0 }]);
    run(store, 'selection.delete');
    expect([propsIn(store).length, ...noticesIn(store)]).toEqual([
      99_999,
      'A level holds at most 100,000 props.',
      expect.stringContaining('needs one start'),
    ]);
  });

  it('are framed by F, where the whole level would be otherwise', () => {
    const store = storeWith([propAt('well', 90, -70)]);
    selectProps(store, 0);
    run(store, 'view.frame');
    expect(Math.hypot(getParam(store, 'camera.x') - 90, getParam(store, 'camera.z') + 70)).toBeLessThan(25);
  });
});

it('lists a forest as one row, and gives only the rows that are asked for once it is opened', () => {
  const state = storeWith([
    propAt('cottage', 0, 0, { name: 'Inn' }),
    ...new Array(5000).fill(propAt('fir', 0, 0)),
  ]).getState();
  const closed = listRowsIn(state, new Set(), 0, 2);
  expect(closed.rows.map(({ name, group }) => [name, group.count])).toEqual([
    ['Cottage', 1],
    ['Fir', 5000],
  ]);
  const openIds = new Set(closed.rows.map(({ group }) => group.id));
  const names = (first) => listRowsIn(state, openIds, first, 3).rows.map(({ name }) => name);
  expect([names(1), names(5001)]).toEqual([
    ['Inn', 'Fir', 'Fir 1'],
    ['Fir 4999', 'Fir 5000', 'Flyer'],
  ]);
});

it('exports each prop at the height of its floor, with what it has besides, and no tree under a road', () => {
  const slope = terrainOf(129, 129, (column) => 1.5 * column);
  const road = pathThrough(
    slope,
    'road',
    [
      { x: 0, z: 60 },
      { x: 0, z: 100 },
    ],
    { widthMeters: 6 },
  );
  const props = [
    propAt('fir', 0, 80),
    propAt('fir', 0, 0),
    propAt('well', 0, 9, { liftMeters: 2, isTilted: true, name: 'Old' }),
  ];
  const state = storeWith(props, withPaths(slope, [road])).getState();
  expect(PROP_SCATTER.exported(state.level)).toEqual([
    { ...props[1], y: 96 },
    { ...props[2], y: 98, up: near({ x: -0.6, y: 0.8, z: 0 }) },
  ]);
  expect(pickableIn(state).filter(({ kind }) => kind === PROP)).toMatchObject([{ index: 1 }, { index: 2 }]);
});
