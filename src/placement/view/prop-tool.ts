// The Prop tool, and the ghost that shows what it would add.
import { BufferAttribute, BufferGeometry, InstancedMesh, Matrix4, MeshLambertMaterial, Vector3 } from 'three';
import { distanceBetween, type Place } from '../../common/maths';
import { placeBeside } from '../../common/stance';
import { counted, formatFixed } from '../../common/text';
import { TAP_PIXELS, type Pointer, type PointerTool } from '../../render/pointer-tools';
import { draped, onSurface, type Sketch } from '../../render/sketch';
import type { View } from '../../render/stage';
import { lengthInWords, requestRedraw, type Level } from '../../store';
import type { PageContext } from '../../ui/page';
import { isBridge, MAX_RUN_PIECES, pieceMetersOf, poseOf, reachOf, shapeOf, type Prop, type PropShape } from '../core';
import { addProps, hasPlaceTool, PROP, propsToPlace, snapIn, updatePlaceSettings } from '../model';
import { onPlaneOf } from './handles';

const RESTING_METERS = 0.3;

function matrixOf({ terrain }: Level, prop: Prop): Matrix4 {
  const { origin, xAxis, yAxis, zAxis, scale } = poseOf(terrain, prop);
  const [x, y, z] = [xAxis, yAxis, zAxis].map((axis) => new Vector3().copy(axis).multiplyScalar(scale));
  return new Matrix4().makeBasis(x!, y!, z!).setPosition(origin.x, origin.y, origin.z);
}

function geometryOf({ positions, indices }: PropShape): BufferGeometry {
  return new BufferGeometry()
    .setAttribute('position', new BufferAttribute(positions, 3))
    .setIndex(new BufferAttribute(indices, 1));
}

/** Which way it faces, or how long the run is. */
function drawNotes(sketch: Sketch, level: Level, props: readonly Prop[], isDragged: boolean): void {
  const { terrain, placement } = level;
  const last = props.at(-1)!;
  const pieceMeters = pieceMetersOf(last);
  if (pieceMeters) {
    const most = props.length === MAX_RUN_PIECES ? ', the most at once' : '';
    const text = `${counted(props.length, 'piece')}${most} · ${lengthInWords(level, props.length * pieceMeters)}`;
    if (isDragged) sketch.tag(onSurface(terrain, last), text, 'below');
  } else if (isBridge(last) && last.fixedMeters !== undefined) {
    sketch.tag(poseOf(terrain, last).origin, 'Fitted to the crossing', 'below');
  } else {
    const ahead = placeBeside(last, 0, 1.4 * reachOf(placement, last));
    sketch.line(draped(terrain, [last, ahead]), 'faint');
    sketch.handle(onSurface(terrain, ahead), 'round small turn');
    if (isDragged) sketch.tag(onSurface(terrain, ahead), `${formatFixed(last.headingDegrees, 0)}°`);
  }
}

export function createPropTool({ store, stage, keyboard }: PageContext): { tool: PointerTool; view: View } {
  const material = new MeshLambertMaterial({
    color: 0xffe2ab,
    emissive: 0x4a3a1c,
    flatShading: true,
    transparent: true,
    opacity: 0.7,
  });
  const ghost = new InstancedMesh(new BufferGeometry(), material, MAX_RUN_PIECES);
  ghost.frustumCulled = false;
  stage.scene.add(ghost);
  let ghostShape: PropShape | undefined;
  /** Nothing is added until the button is let go. */
  let held: { readonly pressed: Place; draggedTo?: Place } | undefined;
  /** Where the button was last let go. A ghost there would hide what has just been placed. */
  let releasedAt: Place | undefined;

  const view: View = (frame) => {
    const isInHand = hasPlaceTool(frame.ui, PROP.id);
    if (!isInHand) held = undefined;
    const { pointer } = frame.ui;
    if (releasedAt && pointer && distanceBetween(releasedAt, pointer) > RESTING_METERS) releasedAt = undefined;
    const place = isInHand ? (held?.pressed ?? (releasedAt ? null : pointer)) : null;
    const keys = { isShiftHeld: keyboard.isShiftHeld(), isCommandHeld: keyboard.isCommandHeld() };
    const props = place ? propsToPlace(frame, snapIn(frame, keys), place, held?.draggedTo) : [];
    ghost.count = props.length;
    ghost.visible = props.length > 0;
    if (!ghost.visible) return;
    const shape = shapeOf(frame.level.placement, props[0]!.kind);
    if (shape !== ghostShape) {
      ghost.geometry.dispose();
      ghost.geometry = geometryOf(shape);
      ghostShape = shape;
    }
    props.forEach((prop, index) => ghost.setMatrixAt(index, matrixOf(frame.level, prop)));
    ghost.instanceMatrix.needsUpdate = true;
    drawNotes(stage.sketch, frame.level, props, held?.draggedTo !== undefined);
  };

  function letGo(): void {
    held = undefined;
    requestRedraw(store);
  }

  const tool: PointerTool = {
    isInHand: (ui) => hasPlaceTool(ui, PROP.id),
    press(press, gesture) {
      const pressed = press.ground();
      if (!pressed) return undefined;
      const drag: NonNullable<typeof held> = { pressed };
      held = drag;
      let last = press.screen;
      function update(pointer: Pointer): void {
        const isDragged = drag.draggedTo !== undefined || pointer.screen.distanceTo(press.screen) > TAP_PIXELS;
        if (!isDragged || pointer.screen.equals(last)) return;
        last = pointer.screen;
        const place = pointer.ground() ?? onPlaneOf(pressed!, pointer);
        if (place) drag.draggedTo = place;
        requestRedraw(store);
      }
      function end(pointer: Pointer): void {
        const state = store.getState();
        const props = propsToPlace(state, snapIn(state, pointer), drag.pressed, drag.draggedTo);
        releasedAt = pointer.ground();
        letGo();
        if (props.length === 0) return;
        addProps(store, props, gesture);
        // The next one faces the same way, as houses along a street do.
        if (drag.draggedTo) updatePlaceSettings(store, { propHeading: Math.round(props[0]!.headingDegrees) });
      }
      return { update, end, cancel: letGo };
    },
  };
  return { tool, view };
}
