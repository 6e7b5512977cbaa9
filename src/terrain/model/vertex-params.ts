// The height of the vertex that was chosen with the Vertex tool.
import { InputError } from '../../common/errors';
import type { NumberParam } from '../../common/params';
import type { State } from '../../store';
import { beneathPaths, MAX_HEIGHT_METERS, setVertex, valueAt, WARCRAFT_UNITS_PER_METER } from '../core';

function vertexHeightParam(id: string, label: string, unit: string, unitsPerMeter: number): NumberParam<State> {
  const read = ({ level, ui: { vertex } }: State): number =>
    vertex ? valueAt(beneathPaths(level.terrain).heightMeters, vertex.column, vertex.row) * unitsPerMeter : 0;
  return {
    kind: 'number',
    id,
    label,
    help: 'The height of the chosen vertex. Where a path covers it, this is the ground under the path.',
    // A vertex has no default height, so it never shows a reset.
    initialIn: read,
    unit,
    min: -MAX_HEIGHT_METERS * unitsPerMeter,
    max: MAX_HEIGHT_METERS * unitsPerMeter,
    decimals: unitsPerMeter === 1 ? 3 : 2,
    slider: false,
    read,
    write(state, value) {
      const { level, ui } = state;
      if (!ui.vertex) throw new InputError(`${id} needs a vertex. Click one with the Vertex tool.`);
      const terrain = setVertex(level.terrain, ui.vertex, value / unitsPerMeter, ui.symmetry);
      return terrain === level.terrain ? state : { ...state, level: { ...level, terrain } };
    },
  };
}

export const VERTEX_PARAMS: readonly NumberParam<State>[] = [
  { ...vertexHeightParam('vertex.height', 'Height', 'm', 1), purposes: ['any', 'spring'] },
  { ...vertexHeightParam('vertex.units', 'Height', 'u', WARCRAFT_UNITS_PER_METER), purposes: ['warcraft'] },
];
