// Turns a scene's nodes into mesh files, each with a list of its copies, and markers for all that has no mesh.
import type { SceneNode, Vector } from '../../../common/scene/description';
import { writeSceneGlb } from '../../../common/scene/write-scene';
import { HALF_TURN, NO_TURN, positionIn, productOf, rotationIn, scaleIn, type Axes } from './axes';
import type { Files } from './maps';

export interface PlacedMesh {
  readonly name: string;
  readonly file: string;
  /** Whether it stands in for a terrain that the engine's script cannot make. */
  readonly isGround: boolean;
  /** Whether its colours are all in its vertices, which not every importer's material shows. */
  readonly isVertexColoured: boolean;
  readonly names: string[];
  /** Ten numbers for each copy: a position, a quaternion and a scale. Unity's JSON reader takes no nested lists. */
  readonly transforms: number[];
}

export interface Marker {
  readonly name: string;
  readonly kind: string;
  readonly position: number[];
  /** It turns the engine's own forward axis to the way that the thing faces. */
  readonly rotation: number[];
  /** Three numbers for each point. */
  readonly route: number[];
  /** A camera's, from the bottom of the view to its top. */
  readonly fovDegrees?: number;
}

/** Users' names may hold anything, so a file has a number and only the plain letters of one. */
function meshPathOf(number: number, name: string): string {
  const words = name.toLowerCase().match(/[a-z0-9]+/g) ?? ['mesh'];
  return `meshes/${number}-${words.join('-').slice(0, 40)}.glb`;
}

function markerOf(axes: Axes, { name, translation, rotation = NO_TURN, camera, extras }: SceneNode): Marker {
  const { kind = 'camera', route = [] } = (extras ?? {}) as { kind?: string; route?: Vector[] };
  // A camera looks along -z, and a thing faces +z.
  const looking = camera ? rotation : productOf(rotation, HALF_TURN);
  return {
    name,
    kind,
    position: positionIn(axes, translation!),
    rotation: rotationIn(axes, looking, axes.forwardTurn),
    route: route.flatMap((point) => positionIn(axes, point)),
    ...(camera && { fovDegrees: camera.fovDegrees }),
  };
}

/** A node that has no place of its own is taken as a group. */
export function placementsOf(
  axes: Axes,
  nodes: readonly SceneNode[],
  ground: SceneNode | undefined,
): { meshes: PlacedMesh[]; markers: Marker[]; files: Files } {
  const meshes = new Map<object, PlacedMesh>();
  const markers: Marker[] = [];
  const files: Files = [];

  function addMesh(body: object, name: string, parts: readonly SceneNode[]): PlacedMesh {
    const file = meshPathOf(meshes.size + 1, name);
    const isVertexColoured = parts.every(({ mesh }) =>
      mesh!.primitives.every(({ colours, material }) => colours && !('glb' in material)),
    );
    const placed = { name, file, isGround: body === ground?.children, isVertexColoured, names: [], transforms: [] };
    files.push([file, writeSceneGlb({ name, children: parts })]);
    meshes.set(body, placed);
    return placed;
  }

  function visit(node: SceneNode, groupName: string): void {
    const { name, translation, rotation = NO_TURN, scale = [1, 1, 1], mesh, children } = node;
    const body = mesh ?? children;
    if (!translation) {
      for (const child of children ?? []) visit(child, name);
    } else if (body) {
      const placed =
        meshes.get(body) ??
        addMesh(body, mesh?.name ?? (groupName || name), mesh ? [{ name: mesh.name, mesh }] : children!);
      placed.names.push(name);
      placed.transforms.push(
        ...positionIn(axes, translation),
        ...rotationIn(axes, rotation, axes.meshTurn),
        ...scaleIn(axes, scale),
      );
    } else {
      markers.push(markerOf(axes, node));
    }
  }

  if (ground) visit(ground, '');
  for (const node of nodes) visit(node, '');
  return { meshes: [...meshes.values()], markers, files };
}
