import { describe, expect, it } from 'vitest';
import { standingProps } from '../../src/placement/core';
import { editPart, getParam, openingLevel, redo, setParam, undo } from '../../src/store';
import { groundAt, insertPoint, movePoint, pathsOf } from '../../src/terrain/core';
import {
  cancelDrawing,
  deleteSelectedPath,
  drawingIn,
  dropLastPoint,
  editSelectedPath,
  extendPath,
  finishDrawing,
  layPath,
  renameSelectedPath,
  selectedPathIn,
  selectPath,
  startPath,
} from '../../src/terrain/model';
import { openStore, REGISTRY } from '../support/store';

const EXAMPLE = openingLevel(REGISTRY);
/** A tree of the example stands here. */
const LANDMARK = { x: -62, z: 100 };

const pathsIn = (store) => pathsOf(store.getState().level.terrain);
const stepsIn = (store) => store.getState().history.earlier.map(({ name }) => name);
const hasLandmark = (store) => standingProps(store.getState().level).some(({ x, z }) => x === -62 && z === 100);

function addPoint(store, place) {
  const { points } = selectedPathIn(store.getState());
  editSelectedPath(store, 'Lay', insertPoint(points.length, place, 6), drawingIn(store.getState()).gesture);
}

function drawingRoad() {
  const store = openStore(EXAMPLE);
  setParam(store, 'brush.tool', 'road');
  startPath(store, LANDMARK);
  layPath(store, 'road', { x: -32, z: 120 });
  addPoint(store, { x: 0, z: 120 });
  return store;
}

function withRoad() {
  const store = drawingRoad();
  finishDrawing(store);
  return store;
}

describe('a road being drawn', () => {
  it('is one undo step, and follows its tool and the symmetry until it is finished', () => {
    const store = drawingRoad();
    setParam(store, 'tool.road.width', 9);
    setParam(store, 'brush.symmetry', 'rotate4');
    setParam(store, 'brush.symmetry', 'mirrorX');
    finishDrawing(store);
    setParam(store, 'tool.road.width', 3);
    expect(pathsIn(store).map(({ points }) => [points[0].x, points[2].widthMeters])).toEqual([
      [-62, 9],
      [62, 9],
    ]);
    expect(stepsIn(store)).toEqual(['Lay a road']);
  });

  it('is taken back by Cancel, even after another edit, and ended by Undo', () => {
    const cancelled = drawingRoad();
    cancelDrawing(cancelled);
    expect(cancelled.getState().level).toBe(EXAMPLE);

    const store = drawingRoad();
    setParam(store, 'frustum.fov', 60);
    cancelDrawing(store);
    expect([pathsIn(store), hasLandmark(store), getParam(store, 'frustum.fov')]).toEqual([[], true, 60]);

    const undone = drawingRoad();
    undo(undone);
    expect(drawingIn(undone.getState())).toBeUndefined();
  });

  it('loses its points one by one, down to the first', () => {
    const store = drawingRoad();
    dropLastPoint(store);
    expect(pathsIn(store)[0].points).toHaveLength(2);
    dropLastPoint(store);
    expect([stepsIn(store), store.getState().ui.pathStart]).toEqual([[], { ...LANDMARK, weight: 1 }]);
  });
});

describe('a finished road', () => {
  it('keeps what it had when an extension is cancelled', () => {
    const store = withRoad();
    const before = pathsIn(store);
    extendPath(store, 'last');
    addPoint(store, { x: 40, z: 140 });
    cancelDrawing(store);
    expect(pathsIn(store)).toBe(before);
  });

  it('takes a typed width and height at a point, and a name, each as an undo step', () => {
    const store = withRoad();
    selectPath(store, 1, 1);
    setParam(store, 'path.point.width', 12);
    setParam(store, 'path.point.height', 40);
    renameSelectedPath(store, ' High Street ');
    renameSelectedPath(store, 'High Street');
    expect(groundAt(store.getState().level.terrain, { x: -32, z: 120 })).toBeCloseTo(40, 4);
    expect([getParam(store, 'path.width'), pathsIn(store)[0].name]).toEqual([12, 'High Street']);
    expect(stepsIn(store)).toEqual(['Lay a road', 'Change Width here', 'Change Height here', 'Rename a road']);
  });

  it('says what a parameter needs when nothing is selected', () => {
    const store = withRoad();
    expect(() => setParam(store, 'path.point.height', 1)).toThrow('needs a point');
    selectPath(store, null);
    expect(() => setParam(store, 'path.fence', 'both')).toThrow('needs a path');
  });

  it('hides the trees under it, which come back when it is moved or deleted', () => {
    const store = withRoad();
    expect(hasLandmark(store)).toBe(false);
    editSelectedPath(store, 'Move a point of', movePoint(0, { x: -62, z: 140 }));
    expect(hasLandmark(store)).toBe(true);
    undo(store);
    expect(hasLandmark(store)).toBe(false);
    redo(store);
    deleteSelectedPath(store);
    expect(standingProps(store.getState().level)).toBe(EXAMPLE.placement.props);
  });

  it('leaves a building and a locked rock standing on it, and adds its fence', () => {
    const store = withRoad();
    const here = { ...LANDMARK, headingDegrees: 0, scale: 1 };
    const props = [
      { ...here, kind: 'cottage' },
      { ...here, kind: 'rock', isLocked: true },
      { ...here, kind: 'oak' },
    ];
    editPart(store, 'Place', 'placement', (placement) => ({ ...placement, props }));
    setParam(store, 'path.fence', 'left');
    const kinds = standingProps(store.getState().level).map(({ kind }) => kind);
    expect([...new Set(kinds)]).toEqual(['cottage', 'rock', 'fence']);
  });
});
