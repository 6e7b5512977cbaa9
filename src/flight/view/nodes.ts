import { BufferGeometry, Points, PointsMaterial, Vector3, type IUniform } from 'three';
import { clamp } from '../../common/maths';
import { rampGlsl } from '../../render/colour-ramp';
import { patchMaterial } from '../../render/materials';
import type { Stage, View } from '../../render/stage';
import { focusOf } from '../../store';
import { columnAt, rowAt } from '../../terrain/core';
import { FULL_LIFT_CELLS, LIFT_COLOURS, nodeGridOf } from '../core';
import { FLY_NODES_GLSL } from './node-textures';

/** That is every node up to 1025 × 1025 vertices. More would be smaller than a pixel. */
const MAX_NODES_A_SIDE = 512;

/** A marker on every fly node, placed by the shader from the texture of nodes. */
export function createFlyNodesView({ scene }: Stage, uniforms: Record<string, IUniform>): View {
  const block = new Vector3();
  const material = patchMaterial(new PointsMaterial(), {
    uniforms: { ...uniforms, block: { value: block } },
    // The block's first node, and its columns.
    declarations: `${FLY_NODES_GLSL} ${rampGlsl('liftColour', LIFT_COLOURS)} uniform vec3 block; varying vec3 vLiftColour;`,
    vertex: {
      begin_vertex: /* glsl */ `
        vec2 node = block.xy + vec2(gl_VertexID % int(block.z), gl_VertexID / int(block.z)), grid = 2.0 * node + 1.0;
        transformed = vec3(placeOf(grid), nodeHeight(node)).xzy;
        float lift = transformed.y - max(vertexHeight(grid), vertexWater(grid));
        vLiftColour = liftColour(lift / (${FULL_LIFT_CELLS.toFixed(1)} * cellMeters));`,
      // Drawn a little nearer than it is, so that flat ground does not cut it in half.
      project_vertex:
        'gl_Position = isKnown(transformed.y) ? projectionMatrix * vec4(mvPosition.xyz * 0.97, 1.0) : vec4(2, 2, 2, 1);',
      fog_vertex: 'gl_PointSize = clamp(0.42 * cellMeters * gl_PointSize * projectionMatrix[1][1], 2.0, 16.0);',
    },
    fragment: {
      colorspace_fragment: /* glsl */ `
        float fromCentre = 2.0 * length(gl_PointCoord - 0.5);
        if (fromCentre > 1.0) discard;
        gl_FragColor.rgb = vLiftColour * mix(1.0, 0.5, smoothstep(0.72, 0.9, fromCentre));`,
    },
  });
  const points = Object.assign(new Points(new BufferGeometry(), material), { frustumCulled: false });
  scene.add(points);

  return (frame) => {
    points.visible = frame.ui.showsFlyNodes;
    if (!points.visible) return;
    const { terrain } = frame.level;
    const focus = focusOf(frame);
    const all = nodeGridOf(terrain);
    const columns = Math.min(all.columns, MAX_NODES_A_SIDE);
    const rows = Math.min(all.rows, MAX_NODES_A_SIDE);
    const firstColumn = clamp(Math.round((columnAt(terrain, focus.x) - columns) / 2), 0, all.columns - columns);
    block.set(firstColumn, clamp(Math.round((rowAt(terrain, focus.z) - rows) / 2), 0, all.rows - rows), columns);
    points.geometry.setDrawRange(0, columns * rows);
  };
}
