import { Color, SRGBColorSpace } from 'three';
import { lerp, wrapAngle } from '../../common/maths';
import { createParticles } from '../../render/particles';
import type { Frame, Stage, View } from '../../render/stage';
import {
  bodyMatrixOf,
  modelSizeOf,
  applyPose,
  radiusMetersOf,
  TEAM_COLOURS,
  VALUE,
  type PieceModel,
  type Posture,
  type Team,
  type UnitSim,
  type UnitType,
} from '../core';
import { frameShareOf, isScriptMode, shownMachine, shownMetersOf } from '../model';
import { createBatch, type Batch } from './batch';
import { debrisMatrix, drawEffect } from './effect-looks';
import type { Skins } from './skins';

const COLOURS = Object.fromEntries(
  Object.entries(TEAM_COLOURS).map(([team, [r, g, b]]) => [
    team,
    new Color().setRGB(r / 255, g / 255, b / 255, SRGBColorSpace),
  ]),
) as Record<Team, Color>;

/** `into` is reused from unit to unit. */
export function blendedPosture({ last, machine }: UnitSim, share: number, into?: Posture): Posture {
  const { positions, rotations } = into ?? {
    positions: machine.positions.slice(),
    rotations: machine.rotations.slice(),
  };
  for (let slot = 0; slot < positions.length; slot++) {
    positions[slot] = lerp(last.pose[slot]!, machine.positions[slot]!, share);
    const turn = machine.rotations[slot]! - last.pose[positions.length + slot]!;
    rotations[slot] = machine.rotations[slot]! - (turn && wrapAngle(turn, 2 * Math.PI) * (1 - share));
  }
  return into && !machine.scales ? into : { positions, rotations, scales: machine.scales };
}

/** Draws every scripted unit, with a draw call for each model, and their effects. */
export function createBodiesView(stage: Stage, skins: Skins): View {
  const batches = new Map<
    PieceModel,
    { readonly batch: Batch; readonly posture: Posture; type?: UnitType | undefined }
  >();
  const particles = createParticles(stage);

  function batchFor({ rig: { model }, machine, unit }: UnitSim): { batch: Batch; posture: Posture } {
    if (!batches.has(model)) {
      const batch = createBatch(model, stage.terrainUniforms);
      stage.scene.add(batch.mesh);
      batches.set(model, {
        batch,
        posture: { positions: machine.positions.slice(), rotations: machine.rotations.slice() },
      });
    }
    return Object.assign(batches.get(model)!, { type: unit.type });
  }

  function draw(frame: Frame, sim: UnitSim, share: number): void {
    const { batch, posture } = batchFor(sim);
    const { model } = sim.rig;
    const colour = COLOURS[sim.unit.team];
    const take = frame.sim.cob.take?.sim === sim ? frame.sim.cob.take : undefined;
    const machine = take ? shownMachine(take) : sim.machine;
    const scripted = machine === sim.machine ? blendedPosture(sim, share, posture) : machine;
    const percentLeft = machine.unitValues[VALUE.BUILD_PERCENT_LEFT];
    const look = {
      colour,
      chosenPiece: take && isScriptMode(frame.ui) ? frame.ui.bench.piece : null,
      ...(percentLeft && { builtMeters: (1 - percentLeft / 100) * modelSizeOf(model).topMeters }),
    };
    if (!sim.isGone)
      batch.add(
        look,
        bodyMatrixOf(sim, frame.level.terrain, shownMetersOf(frame, sim)),
        take ? applyPose(model, scripted, frame.ui.bench.pose) : scripted,
        machine.visible,
      );
    for (const effect of sim.effects) {
      const age = Math.max(sim.frame - effect.frame - 1 + share, 0);
      drawEffect(particles, effect, age, radiusMetersOf(sim.unit.type));
      if (effect.debris)
        batch.addLoose({ colour }, effect.debris.piece, debrisMatrix(effect, effect.debris.matrix, age));
    }
  }

  return (frame) => {
    const share = frameShareOf(frame);
    const { units, ranks } = frame.sim.cob;
    for (const group of [units, ...ranks]) for (const sim of group) draw(frame, sim, share);
    for (const [model, entry] of batches) {
      if (entry.type) entry.batch.finish(skins.of(entry.type));
      else if (batches.delete(model)) entry.batch.dispose();
      // Only a unit that is drawn in the next frame keeps the batch alive.
      entry.type = undefined;
    }
    particles.finish();
  };
}
