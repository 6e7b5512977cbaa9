import { lookingAt } from '../../common/camera';
import { enterMode, replaceLevel, setParam, updateUi, withNewGround, withThingsSet, type Store } from '../../store';
import { placeOfVertex } from '../../terrain/core';
import { TOOL_PARAM_ID } from '../../terrain/model';
import {
  EXPERIMENT_NODE,
  EXPERIMENTS,
  experimentTerrain,
  STOCK_FLYERS,
  STOCK_RULES,
  type ExperimentName,
} from '../core';
import { EXPLAIN_TOOL } from './tools';

/** Out of the way of the peaks. */
const START = { x: -14, z: -16, headingDegrees: 120 };

/** Shows the peaks, one flyer that crosses them, and the sum at the node between them. */
export function openExperiment(store: Store, name: ExperimentName): void {
  const { label, finding } = EXPERIMENTS[name];
  const { registry, level: before } = store.getState();
  const terrain = experimentTerrain(name);
  const node = placeOfVertex(terrain, EXPERIMENT_NODE.column, EXPERIMENT_NODE.row);
  const flyer = {
    ...STOCK_FLYERS[0],
    flyHeightUnits: 400,
    speedUnitsPerSecond: 300,
    route: [-28, 28].map((east) => ({ x: node.x + east, z: node.z })),
  };
  const cleared = withThingsSet(registry, withNewGround(registry, before, label, terrain), {
    unit: [],
    start: [START],
  });
  const level = { ...cleared, flight: { flyers: [flyer], rules: STOCK_RULES } };
  replaceLevel(store, `Open ${label}`, level, `${finding} Undo brings your level back.`);

  enterMode(store, EXPLAIN_TOOL.mode);
  setParam(store, TOOL_PARAM_ID, EXPLAIN_TOOL.id);
  setParam(store, 'overlay.grid', true);
  updateUi(store, {
    explainedNode: EXPERIMENT_NODE,
    showsFlyNodes: true,
    showsFlySurface: true,
    showsProfile: false,
    camera: lookingAt({ x: node.x + 12, y: 19, z: node.z + 36 }, { x: node.x + 3, y: 1.5, z: node.z }),
    returnCamera: null,
    clearView: true,
  });
}
