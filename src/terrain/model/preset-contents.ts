// What an engine preset takes from the other mechanics.
import type { Place } from '../../common/maths';
import type { SceneNode } from '../../common/scene/description';
import { rotationLookingAlong } from '../../common/scene/rotations';
import { shortestFloat32 } from '../../common/text';
import {
  lightOf,
  nameOfThing,
  routeOf,
  scattersOf,
  shareableLevelFile,
  stanceOf,
  thingNodesOf,
  thingsIn,
  type Level,
  type Registry,
} from '../../store';
import { groundAt, usualSceneSettings, type LevelScene, type PresetContents } from '../core';
import { oceanOf } from './scene';

/** What an engine preset writes to placed.json. */
function placedList(registry: Registry, level: Level): object {
  const onGround = ({ x, z }: Place): object => ({
    x: shortestFloat32(x),
    y: shortestFloat32(groundAt(level.terrain, { x, z })),
    z: shortestFloat32(z),
  });
  const things = thingsIn(registry.things, level).map((thing) => {
    const { kind, item, index } = thing;
    return {
      kind: kind.id,
      name: nameOfThing(level, thing),
      ...(kind.exported?.(item, index) ?? item),
      ...stanceOf(item),
      ...onGround(stanceOf(item)),
      route: routeOf(item)?.map(onGround),
    };
  });
  const scattered = scattersOf(registry)
    .flatMap((scatter) => scatter.exported(level))
    .map((item) => ({ ...item, ...onGround(item), y: shortestFloat32(item.y) }));
  return { placed: [...things, ...scattered] };
}

const isFog = ({ extras }: SceneNode): boolean => extras !== undefined && 'kind' in extras && extras.kind === 'fog';

/** As in an exported scene, but without the terrain's part, which the engine builds from the heightmap. */
async function sceneOf(registry: Registry, level: Level): Promise<LevelScene> {
  const job = { registry, ...usualSceneSettings(level.terrain), onProgress: () => undefined };
  const nodes: SceneNode[] = [];
  for (const { key, scene } of registry.mechanics)
    if (scene && key !== 'terrain') nodes.push(...(await scene.describe(level, job)).nodes);
  const { direction, sun, sunIntensity, ambientAbove, ambientIntensity } = lightOf({ registry, level });
  return {
    name: level.name,
    nodes: [...nodes, ...thingNodesOf(registry, level)],
    sun: {
      rotation: rotationLookingAlong(direction.yawDegrees + 180, -direction.pitchDegrees),
      colour: sun,
      intensity: sunIntensity,
    },
    ambient: { colour: ambientAbove, intensity: ambientIntensity },
    fog: nodes.find(isFog)?.extras as LevelScene['fog'],
    ocean: oceanOf(registry, level),
  };
}

export function presetContentsOf(registry: Registry, level: Level): PresetContents {
  return {
    placed: () => placedList(registry, level),
    scene: () => sceneOf(registry, level),
    levelFile: () => shareableLevelFile(registry, level),
  };
}
