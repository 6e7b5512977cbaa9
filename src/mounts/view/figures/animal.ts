import { Euler, Matrix4, Quaternion, Vector3, type Material, type Object3D } from 'three';
import { clamp, smoothstep } from '../../../common/maths';
import { createStandingMaterial } from '../../../render/materials';
import { addPart, discard, yawOf, type Triple } from '../../../render/shapes';
import type { Stage } from '../../../render/stage';
import { BODIES, bodyPoseOf, hoovesOf, rhythmOf, type Body, type BodyName, type BodyPose, type Legs } from '../../core';
import { addLeg } from './animal-legs';
import { ELEPHANT } from './elephant';
import type { Figure, Lunge } from './figure';
import { HORSE } from './horse';
import { RHINO } from './rhino';
import { tackShapes, type SaddleStyle } from './tack';

const FIGURES: Readonly<Record<BodyName, Figure>> = { horse: HORSE, rhino: RHINO, elephant: ELEPHANT };
const GHOST = { color: 0xcfeaff, emissive: 0x38546a, transparent: true, opacity: 0.5 };

export interface AnimalLook {
  readonly saddle: SaddleStyle;
  readonly hideMane: boolean;
  readonly hideTail: boolean;
  /** From 0 to 1 through the animal's own attack, which lands at 0.45. */
  readonly attackShare: number | null;
}

/** What a rider needs of an animal, as it was last shown. */
export interface Saddle {
  readonly body: Body;
  /** From the seat's space to the world. */
  readonly matrix: Matrix4;
  readonly stirrup: Triple;
  bodyPose: BodyPose | null;
  /** Where a rein ends and where it lies against the neck, in the world. */
  rein(side: number): [bit: Vector3, rest: Vector3];
}

export interface Animal {
  readonly body: BodyName;
  readonly root: Object3D;
  readonly saddle: Saddle;
  show(legs: Legs, blend: number, seconds: number, look: AnimalLook): void;
  dispose(): void;
}

function placeBody(root: Object3D, { limbs }: Body, bodyPose: BodyPose, lunge: Lunge): void {
  root.position.copy(bodyPose);
  root.rotation.set(-bodyPose.pitchRadians, yawOf(bodyPose.headingDegrees), bodyPose.leanRadians, 'YXZ');
  const turn = new Quaternion().setFromEuler(new Euler(-lunge.pitchRadians, lunge.yawRadians, 0));
  const hips = new Vector3(0, limbs[0]!.y, limbs[0]!.z);
  const shift = new Vector3(0, lunge.upMeters, lunge.aheadMeters).add(hips).sub(hips.applyQuaternion(turn));
  root.position.add(shift.applyQuaternion(root.quaternion));
  root.quaternion.multiply(turn);
  root.updateMatrixWorld();
}

/** At speed the legs have no reach to spare, so the body joins in less. */
function lungeAt(figure: Figure, attackShare: number, metersPerSecond: number): Lunge {
  const lunge = figure.lunge(attackShare);
  const size = 1 - 0.6 * smoothstep(1, 6, metersPerSecond);
  return { ...lunge, pitchRadians: lunge.pitchRadians * size, aheadMeters: lunge.aheadMeters * size };
}

export function createAnimal({ scene, terrainUniforms }: Stage, name: BodyName, isGhost = false): Animal {
  const body = BODIES[name];
  const figure = FIGURES[name];
  const material: Material = createStandingMaterial(terrainUniforms, isGhost ? GHOST : undefined);
  const root = addPart(scene, material, [0, 0, 0], figure.bodyShapes());
  const extremities = figure.addExtremities(root, material);
  const poseLegs = body.limbs.map((limb) => addLeg(root, material, figure, limb));
  const onSide = (part: Object3D, [x, y, z]: Triple, side: number): Vector3 =>
    part.localToWorld(new Vector3(side * x, y, z));
  const saddle: Saddle = {
    body,
    matrix: new Matrix4(),
    stirrup: figure.stirrup,
    bodyPose: null,
    rein: (side) => [onSide(extremities.head, figure.bit, side), onSide(extremities.neck, figure.reinRest, side)],
  };
  let tack: { style: SaddleStyle; parts: Object3D[] } | undefined;

  function dress(style: SaddleStyle): void {
    tack?.parts.forEach(discard);
    const shapes = tackShapes(body, figure, style);
    tack = { style, parts: [addPart(root, material, [0, 0, 0], shapes.body)] };
    if (shapes.head.length > 0) tack.parts.push(addPart(extremities.head, material, [0, 0, 0], shapes.head));
    root.traverse((part) => (part.castShadow = !isGhost));
  }

  function show(legs: Legs, blend: number, seconds: number, look: AnimalLook): void {
    if (tack?.style !== look.saddle) dress(look.saddle);
    for (const lock of extremities.mane) lock.visible = !look.hideMane;
    extremities.tail.visible = !look.hideTail;

    const bodyPose = bodyPoseOf(legs, blend);
    const attackShare = look.attackShare ?? 0;
    const speed = Math.abs(bodyPose.aheadMetersPerSecond);
    const lunge = lungeAt(figure, attackShare, speed);
    extremities.move({
      seconds,
      attackShare,
      idle: 1 - bodyPose.effort,
      haste: smoothstep(0.5, figure.flatOutMetersPerSecond, speed),
      steer: clamp(-bodyPose.turnDegreesPerSecond / 260, -0.4, 0.4),
      slope: Math.atan(bodyPose.slopeAhead) + lunge.pitchRadians,
      rhythm: (lagStrides) => rhythmOf(bodyPose, lagStrides),
    });
    placeBody(root, body, bodyPose, lunge);
    hoovesOf(legs, blend).forEach((hoof, leg) => poseLegs[leg]!(hoof, lunge.pawing, attackShare));
    saddle.matrix.makeTranslation(0, body.seatMeters, body.seatAheadMeters).premultiply(root.matrixWorld);
    saddle.bodyPose = bodyPose;
  }

  function dispose(): void {
    discard(root);
    material.dispose();
  }
  return { body: name, root, saddle, show, dispose };
}
