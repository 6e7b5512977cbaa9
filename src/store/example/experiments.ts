import { lookingAt } from '../../common/camera';
import {
  EXPERIMENT_NODE,
  EXPERIMENTS,
  experimentTerrain,
  STOCK_FLYERS,
  STOCK_RULES,
  type ExperimentName,
} from '../../flight/core';
import { placeOfVertex } from '../../terrain/core';
import { withTerrain } from '../level';
import { replaceLevel } from '../open';
import { updateUi, type Store } from '../store';

/** The peaks, one flyer that crosses them, and the sum at the node between them. */
export function openExperiment(store: Store, name: ExperimentName): void {
  const { label, finding } = EXPERIMENTS[name];
  const terrain = experimentTerrain(name);
  const { level: before, ui } = store.getState();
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
