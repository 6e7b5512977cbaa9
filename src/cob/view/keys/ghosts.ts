// See-through copies of the unit, as it stands at the keys on either side of the playhead.
import {
  BufferAttribute,
  BufferGeometry,
  Group,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  MeshBasicMaterial,
} from 'three';
import { discard } from '../../../render/shapes';
import type { Stage, View } from '../../../render/stage';
import {
  applyPose,
  bakeClip,
  drivenChannels,
  FLOATS_PER_VERTEX,
  legsOf,
  pieceMatrices,
  type Clip,
  type PieceModel,
} from '../../core';
import { clipOnSheet, isScriptMode, takeOf } from '../../model';
import { neighbouringKeyFrames } from '../../model/keys/actions';
import { drawnPieces } from '../gizmo';

const COLOURS = { before: 0x3d9bff, after: 0x3ddc6b };
const OPACITY = 0.32;
/** A piece that is this near to where it stands now would only tint it. */
const SAME_PLACE = 0.005;

function ghostOf({ pieces }: PieceModel, material: MeshBasicMaterial): Group {
  const meshes = pieces.map(({ vertices, triangles }) => {
    const positions = new InterleavedBufferAttribute(new InterleavedBuffer(vertices, FLOATS_PER_VERTEX), 3, 0);
    const geometry = new BufferGeometry()
      .setAttribute('position', positions)
      .setIndex(new BufferAttribute(triangles, 1));
    return Object.assign(new Mesh(geometry, material), { matrixAutoUpdate: false, frustumCulled: false });
  });
  return new Group().add(...meshes);
}

/** Ghosts of everything would hide the unit. So they show the chosen piece and what it carries, or else a walk's legs. */
function ghostedPieces(model: PieceModel, clip: Clip, chosen: number | null): Set<number> {
  const legs = legsOf(model).flatMap(({ pieces }) => pieces);
  const showsLegs = chosen === null ? clip.trigger === 'moving' && legs.length > 0 : legs.includes(chosen);
  const ghosted = new Set(showsLegs ? legs : [chosen ?? -1]);
  for (const [piece, { parent }] of model.pieces.entries()) if (ghosted.has(parent)) ghosted.add(piece);
  return ghosted;
}

function createGhostView({ scene }: Stage, which: keyof typeof COLOURS): View {
  const material = new MeshBasicMaterial({
    color: COLOURS[which],
    opacity: OPACITY,
    transparent: true,
    depthWrite: false,
  });
  let shown: { model: PieceModel; ghost: Group } | undefined;

  return (frame) => {
    const { ui } = frame;
    const take = takeOf(frame);
    const clip = clipOnSheet(frame);
    const isWanted = isScriptMode(ui) && ui.isPaused && ui.sheet.showsGhosts && !frame.isStill;
    const keyFrame = take && clip && isWanted ? neighbouringKeyFrames(frame)[which] : undefined;
    if (shown) shown.ghost.visible = keyFrame !== undefined;
    if (shown && shown.model !== take?.sim.rig.model) {
      discard(shown.ghost);
      shown = undefined;
    }
    if (!take || !clip || keyFrame === undefined) return;
    const { model } = take.sim.rig;
    if (!shown) {
      shown = { model, ghost: ghostOf(model, material) };
      scene.add(shown.ghost);
    }
    const { posture, matrixOf } = drawnPieces(frame, take);
    const { poses } = bakeClip(model, clip);
    const keyed = Object.fromEntries(drivenChannels(poses).map((channel) => [channel, poses[keyFrame]![channel]!]));
    const ghostMatrixOf = pieceMatrices(model, applyPose(model, posture, keyed), matrixOf(-1));
    const ghosted = ghostedPieces(model, clip, ui.bench.piece);
    for (const [piece, mesh] of shown.ghost.children.entries()) {
      mesh.matrix.fromArray(ghostMatrixOf(piece));
      mesh.matrixWorldNeedsUpdate = true;
      const hasMoved = mesh.matrix.elements.some((value, at) => Math.abs(value - matrixOf(piece)[at]!) > SAME_PLACE);
      mesh.visible = hasMoved && ghosted.has(piece) && take.sim.machine.visible[piece] === true;
    }
  };
}

export function createGhostViews(stage: Stage): View[] {
  return [createGhostView(stage, 'before'), createGhostView(stage, 'after')];
}
