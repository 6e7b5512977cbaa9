// The article's experiments: peaks on flat ground, around one odd vertex.
import {
  buildLayer,
  createTerrain,
  WARCRAFT_TILE_UNITS,
  WARCRAFT_UNITS_PER_METER,
  type Terrain,
  type Vertex,
} from '../../terrain/core';

export const EXPERIMENT_NODE: Vertex = { column: 17, row: 17 };

interface Experiment {
  readonly label: string;
  readonly finding: string;
  /** Vertices east and north of the node, and the height in Warcraft units. */
  readonly peaks: readonly (readonly [east: number, north: number, units: number])[];
}

// prettier-ignore
export const EXPERIMENTS = {
  odd: { label: 'Odd peak', peaks: [[0, 0, 256]], finding: 'A peak of 256 on an odd vertex lifts its own node by all of that, the next by half and the diagonal ones by a quarter.' },
  even: { label: 'Even peak', peaks: [[1, 1, 256]], finding: 'A peak of 256 on an even vertex lifts all four nodes around it in full.' },
  bridge: { label: 'Bridge', peaks: [[-2, 0, 256], [2, 0, 256]], finding: 'Two peaks on one axis give half each, so flyers cross between them on a level bridge.' },
  adjacent: { label: 'Adjacent peaks', peaks: [[0, 2, 256], [2, 2, 256]], finding: 'Neighbouring peaks do not add up: the corner counts only for what it rises above the side.' },
  axes: { label: 'Different axes', peaks: [[-2, 0, 256], [0, -2, 256]], finding: 'Peaks on different axes give 192, not 256: the second counts only above what the first has added.' },
} as const satisfies Record<string, Experiment>;

export type ExperimentName = keyof typeof EXPERIMENTS;

export function experimentTerrain(name: ExperimentName): Terrain {
  const { peaks }: Experiment = EXPERIMENTS[name];
  const heights = buildLayer({ columns: 33, rows: 33 }, (column, row) => {
    const peak = peaks.find(
      ([east, north]) => column === EXPERIMENT_NODE.column + east && row === EXPERIMENT_NODE.row + north,
    );
    return (peak?.[2] ?? 0) / WARCRAFT_UNITS_PER_METER;
  });
  return createTerrain(heights, WARCRAFT_TILE_UNITS / WARCRAFT_UNITS_PER_METER);
}
