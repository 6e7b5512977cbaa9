// Writes a described scene as binary glTF.
import { ARRAY_BUFFER, ELEMENT_ARRAY_BUFFER, FLOAT, packGlb, UNSIGNED_INT, UNSIGNED_SHORT } from '../glb';
import { clamp, RADIANS_PER_DEGREE } from '../maths';
import { memoByIdentity } from '../memo';
import { shortestFloat32 } from '../text';
import type { SceneMesh, SceneNode, ScenePrimitive } from './description';
import { GltfLists } from './gltf-lists';
import { normalsOf, tangentsOf } from './surface-frames';
import { materialWriter, type WrittenMaterial } from './write-materials';

const LIGHTS = 'KHR_lights_punctual';
/** 0xffff itself is not allowed as an index. */
const MAX_SHORT_VERTICES = 0xffff;

function boundsOf(positions: Float32Array): { min: number[]; max: number[] } {
  const min = [Infinity, Infinity, Infinity];
  const max = [-Infinity, -Infinity, -Infinity];
  for (let at = 0; at < positions.length; at++) {
    min[at % 3] = Math.min(min[at % 3]!, positions[at]!);
    max[at % 3] = Math.max(max[at % 3]!, positions[at]!);
  }
  return { min, max };
}

/** By glTF's names. It has the texture coordinates and tangents that the material needs, and no others. */
function attributesOf(primitive: ScenePrimitive, material: WrittenMaterial): Record<string, Float32Array | undefined> {
  const { positions, indices, colours } = primitive;
  const { uvSetCount, normalUvSet } = material;
  const uvSets = [primitive.uvs, primitive.secondUvs]
    .slice(0, uvSetCount)
    .map((uvs) => uvs ?? new Float32Array((2 * positions.length) / 3));
  const normalUvs = normalUvSet === undefined ? undefined : uvSets[normalUvSet];
  const normals = primitive.normals ?? (normalUvs && normalsOf(positions, indices));
  return {
    POSITION: positions,
    NORMAL: normals,
    TANGENT: normalUvs && (primitive.tangents ?? tangentsOf(positions, normals!, normalUvs, indices)),
    TEXCOORD_0: uvSets[0],
    TEXCOORD_1: uvSets[1],
    COLOR_0: colours?.map((value) => clamp(value, 0, 1)),
  };
}

function meshWriter(lists: GltfLists): (mesh: SceneMesh) => number {
  const writeMaterial = materialWriter(lists);

  function writePrimitive(primitive: ScenePrimitive): object {
    const material = writeMaterial(primitive.material);
    const count = primitive.positions.length / 3;
    const attributes: Record<string, number> = {};
    for (const [name, data] of Object.entries(attributesOf(primitive, material))) {
      if (!data) continue;
      attributes[name] = lists.add('accessors', {
        bufferView: lists.addView({ data, target: ARRAY_BUFFER }),
        componentType: FLOAT,
        type: `VEC${data.length / count}`,
        count,
        ...(name === 'POSITION' && boundsOf(data)),
      });
    }
    const canBeShort = primitive.indices instanceof Uint32Array && count <= MAX_SHORT_VERTICES;
    const corners = canBeShort ? new Uint16Array(primitive.indices) : primitive.indices;
    const indices = lists.add('accessors', {
      bufferView: lists.addView({ data: corners, target: ELEMENT_ARRAY_BUFFER }),
      componentType: corners instanceof Uint16Array ? UNSIGNED_SHORT : UNSIGNED_INT,
      type: 'SCALAR',
      count: corners.length,
    });
    return { attributes, indices, material: material.index };
  }

  return memoByIdentity(({ name, primitives }: SceneMesh) =>
    lists.add('meshes', { name, primitives: primitives.map(writePrimitive) }),
  );
}

function cameraOf(name: string, { fovDegrees, nearMeters, farMeters }: NonNullable<SceneNode['camera']>): object {
  const perspective = { yfov: fovDegrees * RADIANS_PER_DEGREE, znear: nearMeters, zfar: farMeters };
  return { name, type: 'perspective', perspective };
}

/** A level that was read from its file has its keys in another order, and must still give the same scene. */
function withSortedKeys(extras: object): object {
  return Object.fromEntries(Object.entries(extras).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** The root's children are the scene's nodes, and its extras the scene's. */
export function writeSceneGlb(root: Pick<SceneNode, 'name' | 'children' | 'extras'>, generator?: string): Uint8Array {
  const lists = new GltfLists();
  const writeMesh = meshWriter(lists);
  const lights: object[] = [];

  function writeNode({ name, translation, rotation, scale, mesh, camera, sun, extras, children }: SceneNode): number {
    if (sun) {
      lists.extensionsUsed.add(LIGHTS);
      lights.push({ name, type: 'directional', color: sun.colour, intensity: sun.lux });
    }
    const node = {
      name,
      translation: translation?.map(shortestFloat32),
      rotation: rotation?.map(shortestFloat32),
      scale: scale?.map(shortestFloat32),
      mesh: mesh && writeMesh(mesh),
      camera: camera && lists.add('cameras', cameraOf(name, camera)),
      extensions: sun && { [LIGHTS]: { light: lights.length - 1 } },
      extras: extras && withSortedKeys(extras),
    };
    const index = lists.add('nodes', node);
    if (children?.length) Object.assign(node, { children: children.map(writeNode) });
    return index;
  }

  const scene = { name: root.name, nodes: root.children?.map(writeNode), extras: root.extras };
  const listed = (names: ReadonlySet<string>): string[] | undefined => (names.size > 0 ? [...names] : undefined);
  const json = {
    extensionsUsed: listed(lists.extensionsUsed),
    extensionsRequired: listed(lists.extensionsRequired),
    extensions: lights.length > 0 ? { [LIGHTS]: { lights } } : undefined,
    scene: 0,
    scenes: [scene],
    ...lists.json,
  };
  return packGlb(json, lists.views, generator);
}
