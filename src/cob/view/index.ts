import { CapsuleGeometry, Mesh, MeshBasicMaterial, Vector3 } from 'three';
import { lerp, pointAlong, wrapAngle } from '../../common/maths';
import { stanceOnRoute } from '../../common/route';
import { yawOf } from '../../render/shapes';
import type { Stage, View } from '../../render/stage';
import { groundAt, type Terrain } from '../../terrain/core';
import { TICKS_PER_FRAME, type UnitSim, type UnitType } from '../core';
import { createPieceTree, type PieceTree } from './piece-tree';

const SHOT_METERS_PER_FRAME = 2.2;

/** `share` is how far the view is from the script's last frame but one to its last. */
function pose({ root, pieces }: PieceTree, sim: UnitSim, terrain: Terrain, share: number): void {
  const { machine, last } = sim;
  const stance = stanceOnRoute(sim.unit.route, lerp(last.travelledMeters, sim.travelledMeters, share));
  root.position.set(stance.x, groundAt(terrain, stance), stance.z);
  root.rotation.y = yawOf(stance.headingDegrees);
  const position = (slot: number): number => lerp(last.positions[slot]!, machine.positions[slot]!, share);
  const angle = (slot: number): number =>
    last.rotations[slot]! + wrapAngle(machine.rotations[slot]! - last.rotations[slot]!, 2 * Math.PI) * share;
  for (const [index, { joint, mesh }] of pieces.entries()) {
    joint.position.set(position(3 * index), position(3 * index + 1), position(3 * index + 2));
    joint.rotation.set(angle(3 * index), angle(3 * index + 1), angle(3 * index + 2), 'YXZ');
    mesh.visible = machine.visible[index]!;
  }
}

export function createUnitsView({ scene, terrainUniforms }: Stage): View {
  const shown: { type: UnitType; tree: PieceTree }[] = [];
  const bolt = new Mesh(
    new CapsuleGeometry(0.13, 2, 2, 6).translate(0, 1, 0),
    new MeshBasicMaterial({ color: 0xffe27a }),
  );
  const bolts: Mesh[] = [];

  return ({ level, sim, ui, blend }) => {
    const share = ui.isPaused ? 1 : ((sim.tick % TICKS_PER_FRAME) + blend) / TICKS_PER_FRAME;
    const firstStale = shown.findIndex(({ type }, index) => type !== sim.units[index]?.unit.type);
    for (const { tree } of firstStale < 0 ? [] : shown.splice(firstStale)) tree.dispose();
    for (const [index, unitSim] of sim.units.entries()) {
      const { type } = unitSim.unit;
      const { tree } = (shown[index] ??= { type, tree: createPieceTree(type, terrainUniforms) });
      if (!tree.root.parent) scene.add(tree.root);
      pose(tree, unitSim, level.terrain, share);
    }

    const shots = sim.units.flatMap(({ shots, frame }) =>
      shots.map((shot) => ({ ...shot, age: frame - shot.frame - 1 + share })),
    );
    for (const spent of bolts.splice(shots.length)) spent.removeFromParent();
    for (const [index, { origin, direction, age }] of shots.entries()) {
      const mesh = (bolts[index] ??= bolt.clone());
      if (!mesh.parent) scene.add(mesh);
      mesh.position.copy(pointAlong(origin, direction, age * SHOT_METERS_PER_FRAME));
      mesh.quaternion.setFromUnitVectors(mesh.up, new Vector3().copy(direction));
    }
  };
}
