import { BufferGeometry, Mesh, MeshBasicMaterial, type IUniform } from 'three';
import { SUN_DIRECTION } from '../../render/daylight';
import { patchMaterial } from '../../render/materials';
import { discard, triangles, type Triple } from '../../render/shapes';
import type { Stage, View } from '../../render/stage';
import { DRY_METERS, layerStatistics, placeOfVertex, readRect, type Layer, type Terrain } from '../core';
import { BRUSH_RING_GLSL } from './brush-ring';

const COLOUR = /* glsl */ `
  float depth = vPlace.y - groundHeight(gridOf(vPlace.xz));
  vec4 swell = texture(noiseMap, vPlace.xz / vec2(46.0, 26.0) + seconds * vec2(0.006, 0.004));
  vec4 ripple = texture(noiseMap, vPlace.xz / vec2(19.0, 11.0) - seconds * vec2(0.011, 0.005));
  vec3 normal = normalize(vec3(swell.b - ripple.g, 3.2, swell.g - ripple.b));
  vec3 toEye = normalize(cameraPosition - vPlace);
  float deep = 1.0 - exp(-max(depth, 0.0) / 2.4), grazing = pow(1.0 - saturate(dot(toEye, normal)), 5.0);

  vec3 colour = mix(vec3(0.1, 0.56, 0.5), vec3(0.008, 0.15, 0.36), deep);
  colour = mix(colour, vec3(0.42, 0.64, 0.9), 0.3 * grazing);
  float sun = groundLight(vPlace.xz).z;
  float glint = sun * smoothstep(0.992, 0.997, dot(reflect(-toEye, normal), sunDirection));
  float foam = smoothstep(0.2, 0.12, depth + 0.3 * (ripple.g - 0.5) + 0.04 * sin(1.4 * seconds + 9.0 * swell.g));
  foam *= smoothstep(220.0, 40.0, distance(cameraPosition, vPlace));
  colour = mix(colour * mix(0.75, 1.0, sun), vec3(0.9, 0.96, 1.0), max(0.8 * foam, glint));
  diffuseColor = vec4(colour, mix(0.55 + 0.25 * foam, 0.97, max(deep, grazing)) * smoothstep(0.0, 0.05, depth));`;

interface Run {
  readonly key: string;
  readonly from: number;
  readonly to: number;
  readonly meters: number;
}

/** Stretches of cells with one water level. A cell's level is the highest at its corners. */
function runsInRow(water: Layer, row: number): Run[] {
  const { columns } = water;
  const corners = readRect(water, { firstColumn: 0, firstRow: row, columns, rows: 2 });
  const levelAt = (cell: number): number =>
    Math.max(corners[cell]!, corners[cell + 1]!, corners[columns + cell]!, corners[columns + cell + 1]!);
  const runs: Run[] = [];
  for (let from = 0, to = 1; to < columns; to++) {
    const meters = levelAt(from);
    if (to < columns - 1 && levelAt(to) === meters) continue;
    if (meters !== DRY_METERS) runs.push({ key: [from, to, meters].join(), from, to, meters });
    from = to;
  }
  return runs;
}

/** Equal runs in neighbouring rows are joined, so that a sea is two triangles. */
function waterGeometry(terrain: Terrain): BufferGeometry {
  const corners: Triple[] = [];
  let open = new Map<string, Run & { firstRow: number }>();
  for (let row = 0; row < terrain.rows; row++) {
    const runs = row < terrain.rows - 1 ? runsInRow(terrain.waterMeters, row) : [];
    const continuing = new Map(runs.map((run) => [run.key, open.get(run.key) ?? { ...run, firstRow: row }]));
    for (const { key, from, to, meters, firstRow } of open.values()) {
      if (continuing.has(key)) continue;
      const [{ x: west, z: south }, { x: east, z: north }] = [
        placeOfVertex(terrain, from, firstRow),
        placeOfVertex(terrain, to, row),
      ];
      corners.push([west, meters, south], [east, meters, south], [east, meters, north]);
      corners.push([west, meters, south], [east, meters, north], [west, meters, north]);
    }
    open = continuing;
  }
  return triangles(corners);
}

export function createWaterView({ scene }: Stage, uniforms: Record<string, IUniform>): View {
  const material = patchMaterial(new MeshBasicMaterial({ transparent: true, depthWrite: false }), {
    uniforms: { ...uniforms, sunDirection: { value: SUN_DIRECTION } },
    declarations: 'uniform vec3 sunDirection; varying vec3 vPlace;',
    vertex: { begin_vertex: 'vPlace = position;' },
    fragment: {
      color_pars_fragment: BRUSH_RING_GLSL,
      color_fragment: COLOUR,
      colorspace_fragment: 'gl_FragColor.rgb = withBrushRing(gl_FragColor.rgb, vPlace.xz);',
    },
  });
  let shown: { water: Layer; mesh: Mesh } | undefined;
  return ({ level: { terrain } }) => {
    if (shown?.water === terrain.waterMeters) return;
    if (shown) discard(shown.mesh);
    const isDry = layerStatistics(terrain.waterMeters).max === DRY_METERS;
    shown = {
      water: terrain.waterMeters,
      mesh: new Mesh(isDry ? new BufferGeometry() : waterGeometry(terrain), material),
    };
    scene.add(shown.mesh);
  };
}
