// Chooses and cross-fades the rider's clips.
import { Group, Vector3, type Object3D } from 'three';
import { smoothstep } from '../../../common/maths';
import { createStandingMaterial } from '../../../render/materials';
import type { Stage } from '../../../render/stage';
import type { BodyPose, RiderClip } from '../../core';
import type { Animal, Saddle } from './animal';
import { addCord } from './cord';
import { groundSpace, poseOnFoot, poseThrown, walkOn, type Walk } from './ground-clips';
import { poseMounting, poseSliding } from './mounting-clips';
import { addRiderBody } from './rider-body';
import type { RiderLook } from './rider-look';
import { mixPoses, type Pair, type Pose } from './rider-pose';
import { addRiderWeapon } from './rider-weapon';
import { poseInSaddle } from './saddle-clips';

const FADE_SECONDS = 0.3;
const POINTS_PER_REIN = 4;

export interface Rider {
  readonly root: Object3D;
  /** Show the animal first. */
  show(animal: Animal, look: RiderLook, seconds: number): void;
}

/** A clip that is playing or being faded over. An old one is still posed each frame, so that it moves with the animal. */
interface Layer {
  readonly clip: RiderClip;
  share: number;
  ground: RiderLook['ground'];
  ageSeconds: number;
  /** The seat that a throw began from, which the animal then leaves behind. */
  launch?: Pose;
}

function poseOf(layer: Layer, saddle: Saddle, bodyPose: BodyPose, walk: Walk, seconds: number): Pose {
  const { clip, share } = layer;
  const ground = groundSpace(layer.ground);
  if (clip === 'OnFoot') return poseOnFoot(ground, walk, layer.ground.metersPerSecond, seconds);
  const seated = poseInSaddle(saddle, bodyPose, clip, share, seconds);
  switch (clip) {
    case 'Mount_Swing':
    case 'Mount_Climb':
      return poseMounting(saddle, ground, seated, share, clip === 'Mount_Climb');
    case 'Dismount_Swing':
      return poseMounting(saddle, ground, seated, 1 - share, false);
    case 'Dismount_Slide':
      return poseSliding(saddle, ground, seated, share);
    case 'Thrown':
      return poseThrown((layer.launch ??= seated), ground, share);
    default:
      return seated;
  }
}

/** From one side of the bit, through the hands or over the pommel, to the other. */
function reinPoints(saddle: Saddle, hands: Pair<Vector3>, held: number, sagMeters: number): Vector3[] {
  const pommel = new Vector3(0, 0.08, 0.28).applyMatrix4(saddle.matrix);
  const rein = (side: number, hand: Vector3): Vector3[] => {
    const [bit, rest] = saddle.rein(side);
    const slack = bit.clone().lerp(rest, 0.5);
    slack.y -= sagMeters;
    return [bit, slack, rest, pommel.clone().lerp(hand, held)];
  };
  return [...rein(1, hands[0]), ...rein(-1, hands[1]).reverse()];
}

export function createRider({ scene, terrainUniforms }: Stage): Rider {
  const root = new Group();
  const material = createStandingMaterial(terrainUniforms);
  const body = addRiderBody(root, material);
  const weapon = addRiderWeapon(root, material);
  const reins = addCord(root, 0x2b1a10, 2 * POINTS_PER_REIN);
  scene.add(root);
  let layers: Layer[] = [];
  let walk: Walk = { strides: 0, slope: 0, walkedMeters: 0, y: 0 };
  let shownSeconds = -Infinity;

  function show({ saddle }: Animal, look: RiderLook, seconds: number): void {
    const { bodyPose } = saddle;
    if (!bodyPose) return;
    // Fades run on the level's clock: they hold while it is paused, and are over if it has been turned back.
    const elapsedSeconds = seconds < shownSeconds - FADE_SECONDS ? Infinity : Math.max(seconds - shownSeconds, 0);
    const { clip, share, ground } = look;
    shownSeconds = seconds;
    walk = walkOn(walk, ground);

    if (layers.at(-1)?.clip !== clip) layers.push({ clip, share, ground, ageSeconds: 0 });
    Object.assign(layers.at(-1)!, { share, ground: { ...ground } });
    for (const layer of layers) layer.ageSeconds += elapsedSeconds;
    layers = layers.slice(
      Math.max(
        layers.findLastIndex(({ ageSeconds }) => ageSeconds >= FADE_SECONDS),
        0,
      ),
    );
    const blended = layers
      .map((layer) => poseOf(layer, saddle, bodyPose, walk, seconds))
      .reduce((under, over, index) => mixPoses(under, over, smoothstep(0, FADE_SECONDS, layers[index]!.ageSeconds)));

    const pose = weapon.wield(blended, look.weapon, elapsedSeconds);
    const speed = blended.reins * bodyPose.aheadMetersPerSecond + (clip === 'OnFoot' ? ground.metersPerSecond : 0);
    const hands = body.show(pose, smoothstep(0.5, 11, speed), seconds);
    weapon.show(hands);
    // A hand that is busy leaves both reins to the other.
    const isRightFree = !look.weapon && clip !== 'Idle_Pat' && !clip.startsWith('Equip');
    const holders = look.weapon?.swing ? blended.hands : hands;
    const sagMeters = 0.08 - 0.07 * pose.reins * bodyPose.effort;
    reins.show(reinPoints(saddle, [holders[0], holders[isRightFree ? 1 : 0]], pose.reins, sagMeters));
  }
  return { root, show };
}
