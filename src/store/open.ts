import { loadedAfter, type FrustumKey } from '../atmosphere/core';
import { lookingAt } from '../common/camera';
import { InputError } from '../common/errors';
import { counted, formatDecimal } from '../common/text';
import {
  EXPERIMENT_NODE,
  EXPERIMENTS,
  experimentTerrain,
  STOCK_FLYERS,
  STOCK_RULES,
  type ExperimentName,
} from '../flight/core';
import { placeOfVertex, type Terrain } from '../terrain/core';
import { frameLevel } from './camera';
import { edit } from './commands';
import { levelWithFile, remarksOn, type OpenedFile } from './files';
import { withTerrain, type Level } from './level';
import { lookOf } from './look';
import { restartScripts } from './scripts';
import { notify, updateUi, type Store } from './store';

export function sizeInWords({ columns, rows, cellMeters }: Pick<Terrain, 'columns' | 'rows' | 'cellMeters'>): string {
  const meters = [columns, rows].map((vertices) => formatDecimal((vertices - 1) * cellMeters, 1)).join(' × ');
  return `${columns} × ${rows} vertices, ${meters} m`;
}

/** One undo step. Earlier notices go, since they were about the level that has just gone. */
export function replaceLevel(store: Store, level: Level, announcement: string): void {
  edit(store, { kind: 'replaceLevel', level });
  updateUi(store, { notices: store.getState().ui.notices.filter(({ action }) => action) });
  notify(store, 'info', announcement);
}

/** As in Oni, the fog is the new level's, FOV and far plane stay unless it sets them, and its `main` runs. */
export function loadLevel(store: Store, level: Level, announcement: string, keys?: readonly FrustumKey[]): void {
  const atmosphere = loadedAfter(lookOf(store.getState()), level.atmosphere, keys);
  const kept = [
    atmosphere.fovDegrees !== level.atmosphere.fovDegrees && `the FOV of ${formatDecimal(atmosphere.fovDegrees, 2)}°`,
    atmosphere.farUnits !== level.atmosphere.farUnits && `the far plane of ${formatDecimal(atmosphere.farUnits, 0)} u`,
  ].filter(Boolean);
  if (kept.length === 0) replaceLevel(store, level, announcement);
  else replaceLevel(store, { ...level, atmosphere }, `${announcement} As in Oni, it keeps ${kept.join(' and ')}.`);
  restartScripts(store);
}

/** Another level is seen whole first, which the workbench would not allow. */
export function leaveBench(store: Store): void {
  if (store.getState().ui.editMode === 'script') updateUi(store, { mode: 'sculpt', editMode: 'sculpt' });
}

/** One undo step for all of the files. A terrain goes into the level that came with it. */
export function openFiles(store: Store, files: readonly OpenedFile[]): void {
  const ordered = (['level', 'terrain'] as const).flatMap((kind) => {
    const ofKind = files.filter((file) => file.kind === kind);
    if (ofKind.length <= 1) return ofKind;
    throw new InputError(`${ofKind.map((file) => file.name).join(' and ')}: only one ${kind} can be open at a time.`);
  });
  if (ordered.length === 0) return;
  const level = ordered.reduce<Level>(levelWithFile, store.getState().level);
  const treeCount = ordered.at(-1)?.kind === 'terrain' ? level.placement.props.length : 0;
  const trees = treeCount > 0 ? `, ${counted(treeCount, 'tree')}` : '';
  (ordered[0]!.kind === 'level' ? loadLevel : replaceLevel)(
    store,
    level,
    `Opened ${ordered.map((file) => file.name).join(' and ')}: ${sizeInWords(level.terrain)}${trees}.`,
  );
  for (const remark of ordered.flatMap(remarksOn)) notify(store, 'warning', remark);
  leaveBench(store);
  frameLevel(store);
}

/** The peaks, one flyer that crosses them, and the sum at the node between them. */
export function openExperiment(store: Store, name: ExperimentName): void {
  const [{ label, finding }, terrain, { level: before, ui }] = [
    EXPERIMENTS[name],
    experimentTerrain(name),
    store.getState(),
  ];
  const node = placeOfVertex(terrain, EXPERIMENT_NODE.column, EXPERIMENT_NODE.row);
  const flyer = {
    ...STOCK_FLYERS[0],
    flyHeightUnits: 400,
    speedUnitsPerSecond: 300,
    route: [-28, 28].map((east) => ({ x: node.x + east, z: node.z })),
  };
  const placed = withTerrain({ ...before, cob: { ...before.cob, units: [] } }, label, terrain);
  const mounts = { ...placed.mounts, start: { x: -14, z: -16, headingDegrees: 120 } };
  replaceLevel(
    store,
    { ...placed, mounts, flight: { flyers: [flyer], rules: STOCK_RULES } },
    `${finding} Undo brings your level back.`,
  );
  updateUi(store, {
    mode: 'sculpt',
    editMode: 'sculpt',
    tool: 'inspect',
    node: EXPERIMENT_NODE,
    showsFlyNodes: true,
    showsProfile: false,
    overlays: { ...ui.overlays, grid: true, sheet: true },
    camera: lookingAt({ x: node.x + 12, y: 19, z: node.z + 36 }, { x: node.x + 3, y: 1.5, z: node.z }),
    returnCamera: null,
    clearView: true,
  });
}
