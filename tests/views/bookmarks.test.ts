import { unzipSync, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import {
  blankLevel,
  cameraOf,
  checkScreenshotSize,
  enterMode,
  getParam,
  levelEntries,
  runCommand,
  setParam,
  stateForScreenshot,
  undo,
  updateUi,
  withMovedGround,
} from '../../src/store';
import { placeMapOf, reshapeTerrain } from '../../src/terrain/core';
import {
  addBookmark,
  goToBookmark,
  goToNextBookmark,
  mechanic,
  removeBookmark,
  renameBookmark,
  shownBookmarkIndex,
  updateBookmark,
} from '../../src/views/model';
import { fixture } from '../support/files';
import { readLevelFile } from '../support/levels';
import { openStore, REGISTRY } from '../support/store';

const HIGH = { x: 10, y: 200, z: 30, yawDegrees: 20, pitchDegrees: -40 };
const FAR = { x: -500, y: 300, z: 0, yawDegrees: 90, pitchDegrees: -10 };
const bookmarksIn = (store) => store.getState().level.views.bookmarks;

function storeWithTwo() {
  const store = openStore();
  setParam(store, 'frustum.fov', 30);
  updateUi(store, { camera: HIGH, clearView: true });
  addBookmark(store, ' Tower ');
  setParam(store, 'frustum.fov', 80);
  updateUi(store, { camera: { ...FAR, yawDegrees: 90 + 720 } });
  addBookmark(store);
  return store;
}

describe('a bookmark', () => {
  it('brings back its camera, its FOV and clear view, from any mode', () => {
    const store = storeWithTwo();
    enterMode(store, 'ride');
    goToBookmark(store, 0);
    const shown = () => [cameraOf(store.getState()), ...['frustum.fov', 'view.clear'].map((id) => getParam(store, id))];
    expect([...shown(), shownBookmarkIndex(store.getState())]).toEqual([HIGH, 30, true, 0]);
    goToNextBookmark(store);
    expect(shown()).toEqual([FAR, 80, false]);
  });

  it('leaves the level alone where the FOV is already its own', () => {
    const store = storeWithTwo();
    const { level } = store.getState();
    goToBookmark(store, 1);
    expect(store.getState().level).toBe(level);
  });

  it('is renamed, updated and removed in one undo step each', () => {
    const store = storeWithTwo();
    const listed = () => bookmarksIn(store).map(({ name, fovDegrees }) => `${name} ${fovDegrees}`);
    renameBookmark(store, 0, 'Keep');
    renameBookmark(store, 0, '  ');
    updateBookmark(store, 0);
    updateBookmark(store, 0);
    removeBookmark(store, 1);
    const seen = [listed(), ...[1, 2, 3].map(() => (undo(store), listed()))];
    expect(seen).toEqual([['Keep 80'], ['Keep 80', 'View 1 80'], ['Keep 30', 'View 1 80'], ['Tower 30', 'View 1 80']]);
  });

  it('is offered to Ctrl+K by its name', () => {
    const store = storeWithTwo();
    const command = mechanic.commandsIn(store.getState()).find(({ label }) => label === 'Go to Tower');
    runCommand({ store }, command);
    expect(cameraOf(store.getState())).toEqual(HIGH);
  });

  it('stays over the same ground after a crop, and is not in a new level', () => {
    const { level } = storeWithTwo().getState();
    // Ten cells of 2 m go from the west, so the middle of the level moves 10 m east.
    const crop = { kind: 'crop', margins: { west: 10, east: 0, south: 0, north: 0 } };
    const terrain = reshapeTerrain(level.terrain, crop);
    const { bookmarks } = withMovedGround(REGISTRY, level, terrain, placeMapOf(level.terrain, crop)).views;
    expect(bookmarks.map(({ camera }) => camera)).toEqual([
      { ...HIGH, x: 0 },
      { ...FAR, x: -510 },
    ]);
    expect(blankLevel(REGISTRY, level, terrain, true).views.bookmarks).toEqual([]);
  });

  it('is refused past the hundredth', () => {
    const store = openStore();
    for (let count = 0; count < 100; count++) addBookmark(store);
    expect(() => addBookmark(store)).toThrow('at most 100 bookmarks');
    expect(bookmarksIn(store).at(-1).name).toBe('View 100');
  });
});

describe('the views section', () => {
  const file = fixture('levels/views-v1.sandtable');

  it('of version 1 opens whole', () => {
    expect(readLevelFile(file).views.bookmarks).toEqual([
      { name: 'Höhe <b>', camera: HIGH, fovDegrees: 30, isClearView: true },
      { name: 'View 1', camera: FAR, fovDegrees: 80, isClearView: false },
    ]);
  });

  it('names a damaged field', () => {
    const entries = unzipSync(file.bytes);
    const damaged = Buffer.from(entries['views.json']).toString().replace('"fovDegrees":80', '"fovDegrees":180');
    const bytes = zipSync({ ...entries, 'views.json': Buffer.from(damaged) });
    expect(() => readLevelFile({ ...file, bytes })).toThrow('(views.json): bookmarks.1.fovDegrees is wrong');
  });

  it('is left out of a level whose last bookmark is gone', () => {
    const store = storeWithTwo();
    const isStored = () => levelEntries(REGISTRY, store.getState().level).has('views.json');
    const seen = [1, 0].map((index) => (removeBookmark(store, index), isStored()));
    expect(seen).toEqual([true, false]);
  });
});

describe('a screenshot', () => {
  it('is drawn with the aids off, and leaves them on for the user', () => {
    const store = openStore();
    const ids = ['overlay.contours', 'overlay.grid', 'overlay.lift', 'fly.nodes', 'fog.planes'];
    for (const id of ids) setParam(store, id, true);
    const drawn = stateForScreenshot(store.getState(), { width: 100, height: 400 });
    expect(ids.filter((id) => REGISTRY.params.get(id).read(drawn) || !getParam(store, id))).toEqual([]);
    expect(drawn.ui.aspect).toBe(0.25);
  });

  it('is at most 8K', () => {
    checkScreenshotSize({ width: 4320, height: 7680 });
    expect(() => checkScreenshotSize({ width: 7680, height: 4321 })).toThrow('7680 × 4321 is too large');
    expect(() => checkScreenshotSize({ width: 7681, height: 16 })).toThrow('from 16 to 7680');
  });
});
