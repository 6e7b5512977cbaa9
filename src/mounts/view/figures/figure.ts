// What the three animals have in common, so that one routine can build and move them all.
import type { BufferGeometry, Material, Object3D } from 'three';
import type { Section, Triple } from '../../../render/shapes';
import type { Limb, Rhythm } from '../../core';

/** What moves a neck, an ear or a tail. */
export interface Motion {
  readonly seconds: number;
  /** 1 at rest and 0 on the move. */
  readonly idle: number;
  /** 0 at a walk and 1 flat out. */
  readonly haste: number;
  /** The yaw that bends the neck into a turn, and the pitch that keeps it level on a slope, in radians. */
  readonly steer: number;
  readonly slope: number;
  /** 0 outside an attack. */
  readonly attackShare: number;
  readonly rhythm: (lagStrides: number) => Rhythm;
}

export interface Extremities {
  readonly neck: Object3D;
  readonly head: Object3D;
  readonly mane: readonly Object3D[];
  readonly tail: Object3D;
  move(motion: Motion): void;
}

/** How an attack throws the body about. It pitches about the hips. */
export interface Lunge {
  readonly pitchRadians: number;
  readonly yawRadians: number;
  readonly aheadMeters: number;
  readonly upMeters: number;
  /** From 0 to 1, how far the forelegs have left the gait to strike. */
  readonly pawing: number;
}

export interface Figure {
  /** Upright sections from tail to chest. The tack is draped over these. */
  readonly barrel: readonly Section[];
  /** Where the rider's left ankle goes, measured from the seat. */
  readonly stirrup: Triple;
  /** Where the left rein ends and where a plume stands, on the head. */
  readonly bit: Triple;
  readonly poll: Triple;
  /** Where the left rein lies against the neck, on the neck. */
  readonly reinRest: Triple;
  /** The size of buckles, straps and tassels, with the horse's as 1. */
  readonly tackScale: number;
  readonly flatOutMetersPerSecond: number;
  /** How far a foot folds back in the air. */
  readonly curlRadians: number;
  bodyShapes(): BufferGeometry[];
  /** Each part hangs down from its joint. */
  legShapes(limb: Limb): Record<'upper' | 'lower' | 'foot', BufferGeometry[]>;
  faceArmour(): BufferGeometry;
  addExtremities(body: Object3D, material: Material): Extremities;
  lunge(attackShare: number): Lunge;
}
