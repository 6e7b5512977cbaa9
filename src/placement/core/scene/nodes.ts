// Every prop as a named node. All the copies of a kind share its meshes.
import { groupOf, vectorOf, type SceneNode, type ScenePart } from '../../../common/scene/description';
import { rotationOfAxes } from '../../../common/scene/rotations';
import { counted } from '../../../common/text';
import type { Terrain } from '../../../terrain/core';
import type { Placement, Prop, PropKind } from '../placement';
import { poseOf } from '../pose';
import { isStockKind, shapeOf } from '../shapes';
import { standingProps } from '../standing';
import { variantOf } from '../stock';
import { holding, meshesOfKind } from './meshes';

/** Each copy of a model needs a node for each of its meshes. Past this many in all, the rest have their meshes joined. */
export const MAX_PART_NODES = 200_000;

interface Ground {
  readonly terrain: Terrain;
  readonly placement: Placement;
}

export function propsInScene(level: Ground): Prop[] {
  return standingProps(level).filter(({ isHidden }) => !isHidden);
}

/** As the list numbers them, which counts those that are hidden or under a path too. A road's fences come after. */
function numbersOf(level: Ground): Map<Prop, number> {
  const counts = new Map<PropKind, number>();
  const numbers = new Map<Prop, number>();
  for (const prop of new Set([...level.placement.props, ...standingProps(level)])) {
    const number = (counts.get(prop.kind) ?? 0) + 1;
    counts.set(prop.kind, number);
    numbers.set(prop, number);
  }
  return numbers;
}

export function propScene(level: Ground): ScenePart {
  const { terrain, placement } = level;
  const numbers = numbersOf(level);
  const byKind = new Map<PropKind, Prop[]>();
  for (const prop of propsInScene(level)) {
    if (!byKind.has(prop.kind)) byKind.set(prop.kind, []);
    byKind.get(prop.kind)!.push(prop);
  }
  const warnings: string[] = [];
  let partNodeCount = 0;

  function bodyOf(kind: PropKind, variant: number, copyCount: number): ReturnType<typeof holding> {
    const meshes = meshesOfKind(placement, kind, variant);
    const nodeCount = meshes.length > 1 ? copyCount * meshes.length : 0;
    if (partNodeCount + nodeCount <= MAX_PART_NODES) {
      partNodeCount += nodeCount;
      return holding(meshes);
    }
    const { name } = shapeOf(placement, kind);
    const parts = counted(meshes.length, 'mesh', 'meshes');
    warnings.push(
      `the ${parts} of ${name} are joined into one, since its copies would pass ${counted(MAX_PART_NODES, 'node')}.`,
    );
    return { mesh: { name, primitives: meshes.flatMap(({ primitives }) => primitives) } };
  }

  const groups = [...byKind].map(([kind, props]): SceneNode => {
    const { name } = shapeOf(placement, kind);
    const bodies: ReturnType<typeof holding>[] = [];
    const children = props.map((prop): SceneNode => {
      const { origin, xAxis, yAxis, zAxis, scale } = poseOf(terrain, prop);
      const variant = isStockKind(kind) ? variantOf(prop) : 0;
      const { flyOverUnits, isPassable } = prop;
      return {
        name: prop.name ?? `${name} ${numbers.get(prop)}`,
        translation: vectorOf(origin),
        rotation: rotationOfAxes(xAxis, yAxis, zAxis),
        scale: [scale, scale, scale],
        extras: flyOverUnits === undefined && !isPassable ? undefined : { flyOverUnits, isPassable },
        ...(bodies[variant] ??= bodyOf(kind, variant, props.length)),
      };
    });
    return { name, children };
  });
  const count = groups.reduce((sum, { children = [] }) => sum + children.length, 0);
  return {
    nodes: groupOf('Props', groups),
    figures: count > 0 ? [['Props', count.toLocaleString('en')]] : [],
    warnings,
  };
}
